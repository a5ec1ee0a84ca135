// Records the variables of the user's shell that processes started by tmux need too. See `environmentDir`.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { environmentDir, RECORDED_VARIABLES, recordedVariable } from '../system/paths.ts';
import { makePrivateDir, removeAbandonedCopies, writePrivate, writing } from '../system/write.ts';
import { removeIfEmpty } from './apply.ts';

type Name = (typeof RECORDED_VARIABLES)[number];

export function outdatedVariables(): Name[] {
  return RECORDED_VARIABLES.filter((name) => recordedVariable(name) !== valueToRecord(name));
}

export function recordVariables(): void {
  writing(environmentDir(), () => makePrivateDir(environmentDir()));
  for (const name of outdatedVariables())
    writePrivate(join(environmentDir(), name), `${valueToRecord(name)}\n`);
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
