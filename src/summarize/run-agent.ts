import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { execa } from 'execa';
import { processes } from '../system/process/processes.ts';
import { waitFor } from '../system/wait.ts';
import { DEADLINE_MS } from './backend.ts';
import { makeRunFolder } from './run-folders.ts';

const GRACE_MS = 5000;

/** The binary that the agent itself runs, which PATH may not lead to. */
export function executableOf(name: string, pid: number): string {
  const own = processes.executableOf(pid);
  const [calledAs = ''] = processes.argumentsOf(pid);
  const isAgent = own && [own, calledAs].some((path) => basename(path, '.exe') === name);
  return isAgent && !/^(?:node|bun|\w{0,2}sh)$/.test(basename(own)) ? own : name;
}

/** Runs an agent's one-shot mode in an empty folder and returns what it prints, even when it fails. */
export async function runAgent(
  executable: string,
  args: (folder: string) => string[],
  { input, env, startMs = 0 }: { input: string; env?: NodeJS.ProcessEnv; startMs?: number },
): Promise<{ stdout: string; failure?: string }> {
  const folder = makeRunFolder();
  try {
    const child = execa(executable, args(folder), {
      input,
      cwd: folder,
      // Should a hook fire after all, it finds no tmux, and the guard stops a second summary.
      env: { ...env, PWD: folder, TMUX: undefined, TMUX_PANE: undefined, PANELINE_SUMMARIZING: '1' },
      // Its own process group, so that the deadline also ends whatever it started.
      detached: true,
      reject: false,
      maxBuffer: 1 << 20,
    });
    let ending: Promise<void> | undefined;
    const timer = setTimeout(() => {
      ending = endGroup(child.pid);
    }, startMs + DEADLINE_MS);
    const { stdout, stderr, failed, signal, code, exitCode } = await child;
    clearTimeout(timer);
    await ending;
    const reason = ending
      ? 'no answer in time'
      : code || signal || stderr.trim().split('\n').at(-1) || `exit status ${exitCode}`;
    return { stdout, failure: failed || ending ? `${basename(executable)} failed: ${reason}` : undefined };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// SIGTERM first: an agent that is killed while it renews its login can lose that login.
async function endGroup(leader: number | undefined): Promise<void> {
  const send = (signal: NodeJS.Signals | 0) => {
    try {
      return leader !== undefined && process.kill(-leader, signal);
    } catch {
      return false;
    }
  };
  send('SIGTERM');
  if (!(await waitFor(() => !send(0), GRACE_MS))) send('SIGKILL');
}
