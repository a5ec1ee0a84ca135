// A log to attach to a bug report. So it takes only ids, numbers and paneline's own words: never text from a
// conversation, a path, a branch or a variable's value.
import { type DebugFacts, debugEntries } from './logs.ts';

let isOn = Boolean(process.env.PANELINE_DEBUG);

/** The service has an environment of its own, so it goes by that of whoever sends it a message. */
export function startDebugLog(): void {
  isOn = true;
}

export function debugLog(what: string, facts: DebugFacts = {}): void {
  if (isOn) debugEntries.add({ time: new Date().toISOString(), process: process.pid, what, ...facts });
}
