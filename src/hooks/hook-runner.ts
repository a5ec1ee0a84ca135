// Several other agents run the hooks in Claude Code's settings, with payloads that pass for its own. Their
// conversations must not be shown as Claude Code's, let alone be sent to its account.
import { ancestry, isAlive, processes } from '../system/process/processes.ts';
import { serverPid } from '../tmux/server.ts';
import type { Adapter, Report } from './adapter.ts';
import { programOf } from './agents.ts';

// Programs that only pass a command on.
const GO_BETWEEN = /^-?(?:(?:ba|da|z|k|mk|a|c|tc|fi)?sh|nu|busybox|env|timeout|npm)$/;

interface Claim {
  /** The agent's process, by the hook's environment, which another program can inherit. */
  pid?: number;
  /** The process that ran the hook. */
  parent?: number;
}

/** Who really ran a hook: the agent, with its pid where that is known, or some other program. */
export function identifyRunner(
  agent: Adapter,
  report: Report,
  { pid, parent }: Claim,
): { pid?: number } | { impostor: string } {
  if (!agent.ownsTranscript || !parent || parent === pid) return { pid };
  // A shell that has ended since could have been anyone's.
  const runner = isAlive(parent) ? nearestProgram(parent) : { pid: parent, name: 'another program' };
  if (!runner || runner.pid === pid) return { pid };
  if (runner.name === agent.name) return { pid: pid || runner.pid };
  // The user may have wrapped the hook in a program of their own.
  const transcript = report.events.find((event) => event.type === 'described')?.details.transcript;
  const isWrapped = pid && agent.ownsTranscript(transcript ?? '', report.conversation ?? '');
  return isWrapped ? { pid } : { impostor: runner.name };
}

function nearestProgram(pid: number): { pid: number; name: string } | undefined {
  return ancestry(pid, serverPid())
    .map((process) => ({ pid: process.pid, name: programOf(processes.argumentsOf(process.pid)) }))
    .find(({ name }) => !GO_BETWEEN.test(name));
}
