import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { findAgent } from '../hooks/agents.ts';
import { debugEntries, faultLog } from '../ipc/logs.ts';
import { post } from '../ipc/post.ts';
import { runtimeFolder, runtimePath } from '../ipc/runtime-files.ts';
import { claimOf, serviceRuns } from '../ipc/servers.ts';
import { currentPanes, readSnapshot } from '../ipc/snapshot.ts';
import type { Pane } from '../state/pane.ts';
import { processes } from '../system/process/processes.ts';
import { isOwnFolder, readText, statFile } from '../system/read.ts';
import { waitFor } from '../system/wait.ts';
import { clean } from '../text/clean.ts';
import { formatClock, messageOf } from '../text/display.ts';
import { type Finding, fault, note, ok } from '../text/finding.ts';
import { readOwnOption } from '../tmux/read-options.ts';
import { socketPath } from '../tmux/server.ts';
import { checkUnheard } from './unheard.ts';

const ANSWER_MS = 5000;
// An older error is still shown, but no longer fails the check.
const RECENT_MS = 15 * 60_000;
const ERRORS_SHOWN = 5;

export async function checkService(): Promise<Finding[]> {
  if (!readOwnOption('sh')) return [note('The service has not been needed yet')];
  const answered = await answers();
  const trouble = checkRuntimeFolder() ?? (answered ? undefined : explainSilence());
  if (trouble) return [trouble, ...checkErrors()];
  const unmatchedHooks = (readSnapshot()?.unmatchedHooks ?? []).map(({ agent, pid, cwd, reason }) =>
    note(`No pane shows ${agent} (pid ${pid ?? '?'}, in ${cwd || '?'}): ${reason}`),
  );
  return [
    ok(`The service answers, with ${currentPanes().length} agents`),
    ...(lastExit() ? [note(`The service has started again. ${lastExit()}`)] : []),
    ...checkErrors(),
    ...currentPanes().flatMap((pane) => [...checkUnheard(pane), ...checkSessionFile(pane)]),
    ...unmatchedHooks,
    ...(statFile(debugEntries.path) ? [note(`The debug log is ${debugEntries.path}`)] : []),
  ];
}

/** Sends a message by the hooks' way, and waits for it to come back by the badges' way. */
async function answers(): Promise<boolean> {
  const token = `${process.pid}-${Date.now()}`;
  post({ type: 'ping', token });
  const hasAnswered = () => readOwnOption('answer') === token && readSnapshot();
  return Boolean(await waitFor(hasAnswered, ANSWER_MS));
}

function checkRuntimeFolder(): Finding | undefined {
  const probe = runtimePath('inbox', `doctor-${process.pid}`);
  if (existsSync(runtimeFolder()) && !isOwnFolder(runtimeFolder()))
    return fault(`${runtimeFolder()} is not a folder of yours, so paneline does not use it`, 'remove it');
  try {
    writeFileSync(probe, Buffer.alloc(8192));
    rmSync(probe);
    return undefined;
  } catch (error) {
    if (existsSync(probe)) rmSync(probe);
    return fault(
      `Hooks cannot reach the service, since nothing can be written to ${runtimePath('inbox')}: ${messageOf(error)}`,
      'make room on that disk if it is full, or move the socket by setting TMUX_TMPDIR',
    );
  }
}

function explainSilence(): Finding {
  if (!serviceRuns()) return fault(`The service is not running. ${lastExit() ?? ''}`, 'paneline setup');
  const [pid] = processes.childrenOf(claimOf(socketPath()).supervisor);
  if (pid && processes.read(pid)?.suspended)
    return fault(`The service (pid ${pid}) is stopped, so it does not answer`, `kill -CONT ${pid}`);
  return fault(
    `The service does not answer. ${lastExit() ?? ''}`,
    pid ? `kill -9 ${pid}, after which it starts again` : 'paneline setup',
  );
}

// sh/serve keeps what the service printed, and its exit status.
function lastExit(): string | undefined {
  const path = runtimePath('last-exit');
  const time = statFile(path)?.mtimeMs;
  return time ? `It last ended at ${formatClock(time)}: ${clean(readText(path) ?? '', 400)}` : undefined;
}

function checkErrors(): Finding[] {
  const newestOfEach = new Map(faultLog.read().map((entry) => [entry.message, entry]));
  const entries = [...newestOfEach.values()].sort((a, b) => a.time.localeCompare(b.time));
  return entries.slice(-ERRORS_SHOWN).map(({ time, message, stack = [], refusal }) => {
    const place = refusal ? undefined : stack.find((frame) => frame.startsWith('src/'));
    const text = `An error at ${formatClock(Date.parse(time))}: ${message}${place ? ` (${place})` : ''}`;
    return refusal || Date.now() - Date.parse(time) > RECENT_MS
      ? note(text)
      : fault(text, `remove its cause, or report it with its stack from ${faultLog.path}`);
  });
}

export function checkSessionFile({ id, agent, pid, evidence, hasEnded, facts }: Pane): Finding[] {
  const files = findAgent(agent)?.sessionFiles;
  if (!files || !facts.transcript || evidence !== 'hooks' || hasEnded) return [];
  const path = files.path(files.configDirOf(facts.transcript), processes.ownPidOf(pid));
  return existsSync(path) ? [] : [note(`${id} has no session file at ${path}, so ${files.withoutIt}`)];
}
