// Works out what setup and uninstall would change. Nothing here writes.

import { AGENTS, findAgent } from '../hooks/agents.ts';
import { hasEntry } from '../hooks/wiring/entry.ts';
import { readText } from '../system/read.ts';
import { messageOf } from '../text/display.ts';
import { agentTargets, copiesOf, isInstalled, recordedTarget } from './agent-config.ts';
import { findObstacle } from './obstacle.ts';
import type { Entries } from './record.ts';
import type { Target } from './target.ts';
import { tmuxTarget } from './tmux-config.ts';
import { isSameFile, readUserFile, realFile } from './user-file.ts';

/** A change to one file. Null stands for no file. */
export interface FileChange {
  target: Target;
  from: string | null;
  to: string | null;
  /** Why the user has to make this change by hand. */
  obstacle: string | undefined;
}

function setupTargets(): Target[] {
  return [...AGENTS.filter(isInstalled).flatMap((agent) => agentTargets(agent)), tmuxTarget()];
}

/** Those too that an earlier setup wired in another config folder, such as a second account's, while they stay wired. */
export function targetsToKeepWired(record: Entries): Target[] {
  const others = withCopies(recordedTargets(record)).filter(
    ({ name, path }) => findAgent(name) && hasEntry(readText(path)),
  );
  const usual = setupTargets();
  return [...usual, ...onePerFile([...usual, ...others]).filter((target) => others.includes(target))];
}

/** Reads every file before any is written, so that one that cannot be parsed leaves all unchanged. */
export function planSetup(targets = setupTargets()): FileChange[] {
  requireSeparateFiles(targets);
  return targets.flatMap((target) => planChange(target, (text) => target.wire(text ?? '')));
}

/** Without a record, paneline's entries are still found by their commands. */
export function planUninstall(record: Entries): FileChange[] {
  return planRemoval(knownTargets(record), record);
}

/** A file without entries is not parsed, so leaving an agent out is a way past its broken config. */
export function planLeavingOut(record: Entries, leftOut: string[]): FileChange[] {
  const wired = knownTargets(record).filter(
    ({ name, path }) => leftOut.includes(name) && hasEntry(readText(path)),
  );
  return planRemoval(wired, record);
}

function knownTargets(record: Entries): Target[] {
  return [...withCopies(recordedTargets(record)), ...setupTargets()];
}

function planRemoval(targets: Target[], record: Entries): FileChange[] {
  return onePerFile(targets).flatMap((target) =>
    planChange(target, (text) => withoutPaneline(target, text, record)),
  );
}

function withCopies(targets: Target[]): Target[] {
  const copies = targets.flatMap(({ name, path }) => {
    const agent = findAgent(name);
    return agent ? copiesOf(agent, path) : [];
  });
  return [...targets, ...copies];
}

function recordedTargets(record: Entries): Target[] {
  return Object.entries(record).flatMap(([path, { target }]) => {
    const agent = findAgent(target);
    return agent ? (recordedTarget(agent, path) ?? []) : tmuxTarget(path);
  });
}

function onePerFile(targets: Target[]): Target[] {
  return targets.filter(
    ({ path }, index) => targets.findIndex((other) => isSameFile(path, other.path)) === index,
  );
}

export function withoutPaneline(target: Target, text: string | null, record: Entries): string | null {
  // Links can lead to one file by several paths.
  const entries = Object.entries(record).flatMap(([path, entry]) =>
    isSameFile(path, target.path) ? entry : [],
  );
  const unedited = entries.find(({ after, replaced }) => text === after || text === replaced);
  if (unedited) return unedited.before;
  return text !== null && hasEntry(text) ? target.unwire(text, entries[0]?.before ?? '') : text;
}

// Each program would run the other's hooks, and be taken for it.
function requireSeparateFiles(targets: Target[]): void {
  const byFile = new Map<string, Target>();
  for (const target of targets) {
    const real = naming(target, () => realFile(target.path));
    const other = byFile.get(real);
    if (other)
      throw new Error(
        `${other.path} and ${target.path} are one file, but ${other.name} and ${target.name} each need their own`,
      );
    byFile.set(real, target);
  }
}

function planChange(target: Target, edit: (text: string | null) => string | null): FileChange[] {
  return naming(target, () => {
    const from = readUserFile(target);
    const to = edit(from);
    return to === from ? [] : [{ target, from, to, obstacle: findObstacle(target.path) }];
  });
}

function naming<Result>({ path }: Target, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
}
