import { rmdirSync, rmSync } from 'node:fs';
import { AGENTS, findAgent } from '../hooks/agents.ts';
import { messageOf } from '../text/display.ts';
import { agentTarget, isInstalled } from './agent-config.ts';
import { MARK } from './commands.ts';
import { type Entry, readRecord, writeRecord } from './record.ts';
import type { Target } from './target.ts';
import { tmuxTarget } from './tmux-config.ts';
import { followLinks, isReadOnly, missingFolders, readUserFile, writeUserFile } from './user-file.ts';

/** A change to one file. Null stands for no file. */
export interface Change {
  target: Target;
  from: string | null;
  to: string | null;
  readOnly: boolean;
}

function setupTargets(): Target[] {
  return [...AGENTS.filter(isInstalled).map((agent) => agentTarget(agent)), tmuxTarget()];
}

/** Reads every file before any is written, so that one that cannot be parsed leaves all unchanged. */
export function planSetup(targets = setupTargets()): Change[] {
  return targets.flatMap((target) => planChange(target, (text) => target.wire(text ?? '')));
}

export function applySetup(changes: Change[]): void {
  const record = readRecord();
  for (const { target, from, to } of changes) {
    const known = record[target.path];
    const createdFolders = known?.createdFolders ?? missingFolders(target.path);
    record[target.path] = {
      target: target.name,
      before: withoutPaneline(target, from, known),
      after: to ?? '',
      createdFolders,
    };
  }
  if (changes.length > 0) writeRecord(record);
  for (const { target, to } of changes) writeUserFile(target, to ?? '');
}

export function planUninstall(): Change[] {
  const record = readRecord();
  const recorded = Object.entries(record).map(([path, { target }]) => {
    const agent = findAgent(target);
    return agent ? agentTarget(agent, path) : tmuxTarget(path);
  });
  const targets = [...recorded, ...setupTargets().filter(({ path }) => !record[path])];
  return targets.flatMap((target) =>
    planChange(target, (text) => withoutPaneline(target, text, record[target.path])),
  );
}

export function applyUninstall(changes: Change[]): void {
  const record = readRecord();
  for (const { target, to } of changes) {
    if (to !== null) writeUserFile(target, to);
    else rmSync(followLinks(target.path));
    for (const folder of record[target.path]?.createdFolders ?? []) removeIfEmpty(folder);
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something of the user's.
  }
}

function withoutPaneline(target: Target, text: string | null, entry: Entry | undefined): string | null {
  if (text === entry?.after) return entry.before;
  if (!text?.includes(MARK)) return text;
  return target.unwire(text, entry?.before ?? '');
}

function planChange(target: Target, edit: (text: string | null) => string | null): Change[] {
  try {
    const from = readUserFile(target);
    const to = edit(from);
    return to === from ? [] : [{ target, from, to, readOnly: isReadOnly(target.path) }];
  } catch (error) {
    throw new Error(`${target.path}: ${messageOf(error)}`);
  }
}
