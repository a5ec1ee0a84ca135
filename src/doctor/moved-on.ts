// A client can change how it reports, and then the wiring is right and does nothing.
import { spawnSync } from 'node:child_process';
import { basename, isAbsolute } from 'node:path';
import type { Adapter } from '../hooks/adapter.ts';
import { INTERPRETER } from '../hooks/command-line.ts';
import type { Pane } from '../state/pane.ts';
import { processes } from '../system/process/processes.ts';
import { type Finding, fault } from '../text/finding.ts';

const VERSION_MS = 8000;

export function describeMovedOn(agent: Adapter, { id, pid }: Pane): Finding {
  const version = versionOf(agent, pid) ?? 'of an unknown version';
  return fault(
    `${agent.label} ${version} is wired and has worked in ${id}, but has never reported. The newest version tested is ${agent.tested}`,
    `${agent.afterSetup ?? 'Restart it, in a folder that it trusts.'} If it stays silent, this version has changed how it reports: upgrade paneline, or use ${agent.tested}.`,
  );
}

// Of the program that runs, which PATH may not lead to.
function versionOf({ name }: Adapter, pid: number): string | undefined {
  const [first = '', ...rest] = processes.argumentsOf(pid);
  const executable = processes.executableOf(pid) ?? name;
  const script = INTERPRETER.test(basename(first)) ? rest.find((arg) => !arg.startsWith('-')) : undefined;
  const isRenamed = !script && INTERPRETER.test(basename(executable));
  const [command, ...args] =
    isRenamed || (script && !isAbsolute(script)) ? [name] : [executable, ...(script ? [script] : [])];
  const { stdout } = spawnSync(command ?? name, [...args, '--version'], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: VERSION_MS,
    killSignal: 'SIGKILL',
  });
  return stdout?.match(/\d+\.\d+[\w.-]*/)?.[0];
}
