import { clean } from '../text/clean.ts';
import { messageOf } from '../text/display.ts';
import { asFields, asText } from '../text/json.ts';
import { debugLog } from './debug-log.ts';
import { faultLog } from './logs.ts';
import { RefusedInput } from './refused-input.ts';
import { sourceStack } from './source-stack.ts';

// An error that comes with every tick would otherwise push all others out of the log.
const REPEAT_MS = 60_000;
const recentlyLogged = new Set<string>();

export function logFault(error: unknown): void {
  const message = clean(messageOf(error), 300);
  if (recentlyLogged.has(message)) return;
  recentlyLogged.add(message);
  setTimeout(() => recentlyLogged.delete(message), REPEAT_MS).unref();
  const stack = sourceStack(error);
  faultLog.add({ time: new Date().toISOString(), message, stack, refusal: error instanceof RefusedInput });
  // The message can name a folder or quote an agent.
  debugLog('error', { code: asText(asFields(error).code), stack: stack.join(' ') });
}

/** One bad payload or unreadable file must not take the other panes down with it. */
export function contained<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    logFault(error);
    return undefined;
  }
}
