// Records the variables of the user's shell that processes started by tmux need too. See `environmentDir`.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { environmentDir, RECORDED_VARIABLES, recordedVariable, stateDir } from '../system/paths.ts';
import { makePrivateDir, removeAbandonedCopies, writePrivate, writing } from '../system/write.ts';
import { removeIfEmpty } from './apply.ts';
import { isSameFile } from './user-file.ts';

type Name = (typeof RECORDED_VARIABLES)[number];

export function outdatedVariables(): Name[] {
  return RECORDED_VARIABLES.filter((name) => recordedVariable(name) !== valueToRecord(name));
}

export function recordVariables(): void {
  const stateBefore = stateDir();
  writing(environmentDir(), () => makePrivateDir(environmentDir()));
  for (const name of outdatedVariables())
    writePrivate(join(environmentDir(), name), `${valueToRecord(name)}\n`);
  if (!isSameFile(stateBefore, stateDir())) moveState(stateBefore);
}

// Left where they were, the summaries would neither expire nor go with uninstall.
function moveState(from: string): void {
  makePrivateDir(stateDir());
  for (const name of ['summaries', 'recent', 'github', 'servers', 'usage.json'].filter((each) =>
    existsSync(join(from, each)),
  )) {
    cpSync(join(from, name), join(stateDir(), name), { recursive: true, preserveTimestamps: true });
    rmSync(join(from, name), { recursive: true });
  }
  removeIfEmpty(from);
}

export function forgetVariables(): void {
  for (const name of RECORDED_VARIABLES) rmSync(join(environmentDir(), name), { force: true });
  removeAbandonedCopies(environmentDir());
  removeIfEmpty(environmentDir());
}

function valueToRecord(name: Name): string {
  const value = process.env[name] ?? '';
  if (name !== 'PATH') return value;
  return [...new Set(value.split(':'))]
    .filter((folder) => folder.startsWith('/') && existsSync(folder))
    .join(':');
}
