// Several other agents run the hooks in Claude Code's settings, with payloads that pass for its own. Their
// conversations must not be shown as Claude Code's, let alone be sent to its account.

import type { Report } from '../state/report.ts';
import { detailsOf } from '../state/report.ts';
import { isAlive } from '../system/process/processes.ts';
import type { ProcessTable } from '../system/process/table.ts';
import { ancestry } from '../system/process/table.ts';
import type { Adapter } from './adapter.ts';
import { isShell, programAt } from './program.ts';

// Programs that only pass a command on.
const GO_BETWEEN = /^(?:env|timeout|npm)$/;

interface System {
  processes: ProcessTable;
  serverPid: number;
}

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
  system: System,
): { pid?: number } | { impostor: string } {
  if (!agent.ownsTranscript || !parent || parent === pid) return { pid };
  const nearest = nearestProgram(parent, system);
  // A shell that has ended since could have been anyone's. It may also end while its parents are read.
  const runner = isAlive(parent, system.processes) ? nearest : { pid: parent, name: 'another program' };
  if (!runner || runner.pid === pid) return { pid };
  if (runner.name === agent.name) return { pid: pid || runner.pid };
  // The user may have wrapped the hook in a program of their own.
  const transcript = detailsOf(report).transcript;
  const isWrapped = pid && agent.ownsTranscript(transcript ?? '', report.conversation ?? '');
  return isWrapped ? { pid } : { impostor: runner.name };
}

function nearestProgram(
  pid: number,
  { processes, serverPid }: System,
): { pid: number; name: string } | undefined {
  return ancestry(processes, pid, serverPid)
    .filter((process) => !isShell(processes.argumentsOf(process.pid)))
    .map((process) => ({ pid: process.pid, name: programAt(processes, process.pid) }))
    .find(({ name }) => !GO_BETWEEN.test(name));
}
