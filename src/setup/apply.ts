// Makes the planned changes, in an order that lets a second run finish whatever the first did not.
import { existsSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasEntry } from '../hooks/wiring/entry.ts';
import { dataDir } from '../system/paths.ts';
import { removeAbandonedCopies } from '../system/write.ts';
import { type FileChange, withoutPaneline } from './plan.ts';
import { type Entries, type Entry, readRecord, writeRecord } from './record.ts';
import { changeUserFile, missingFolders, realFile } from './user-file.ts';

/** The record is written first, so that no file changes before its original is safe. */
export function applySetup(changes: FileChange[]): void {
  const record = readRecord();
  const writable = changes.filter(({ obstacle }) => !obstacle);
  removeLeftovers(record);
  for (const change of writable) record[change.target.path] = entryFor(change, record);
  if (writable.length > 0) writeRecord(record);
  for (const { target, from, to } of writable) changeUserFile(target, from, to);
}

export function applyUninstall(changes: FileChange[]): void {
  giveBack(changes, Object.values(readRecord()));
}

/** A file leaves the record only once it has been given back. */
export function applyLeavingOut(changes: FileChange[], leftOut: string[]): void {
  const record = Object.entries(readRecord());
  const isGivenBack = (path: string) =>
    changes.some(({ target, obstacle }) => !obstacle && target.path === path);
  giveBack(
    changes,
    record.flatMap(([path, entry]) => (isGivenBack(path) ? entry : [])),
  );
  writeRecord(Object.fromEntries(record.filter(([path]) => !isGivenBack(path))), leftOut);
}

function giveBack(changes: FileChange[], entries: Entry[]): void {
  removeLeftovers(readRecord());
  for (const { target, from, to, obstacle } of changes) if (!obstacle) changeUserFile(target, from, to);
  const created = entries.flatMap(({ createdFolders }) => createdFolders);
  for (const folder of created.sort((a, b) => b.length - a.length)) removeIfEmpty(folder);
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something of the user's.
  }
}

function entryFor({ target, from, to }: FileChange, record: Entries): Entry {
  const created = record[target.path]?.createdFolders ?? [];
  return {
    target: target.name,
    before: withoutPaneline(target, from, record),
    after: to ?? '',
    replaced: from !== null && hasEntry(from) ? from : undefined,
    createdFolders: [...new Set([...created, ...missingFolders(realFile(target.path))])],
  };
}

// A run that was killed can have left a copy beside any file in the record.
function removeLeftovers(record: Entries): void {
  const files = Object.keys(record).filter((path) => existsSync(dirname(path)));
  for (const folder of [dataDir(), ...files.map((path) => dirname(realFile(path)))])
    removeAbandonedCopies(folder);
}
