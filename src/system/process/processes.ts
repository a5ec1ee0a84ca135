import { existsSync } from 'node:fs';
import { procTable } from './proc.ts';
import { psTable } from './ps.ts';
import type { ProcessTable } from './table.ts';

export const HAS_PROC = existsSync('/proc/self/stat');

export const processes: ProcessTable = HAS_PROC ? procTable : psTable;

/** Unlike `isRunning`, this sees through a zombie where that is free. In many containers nothing reaps them. */
export function isAlive(pid: number, table = processes): boolean {
  return table.isRunning(pid) && (!table.readsAreFree || table.read(pid) !== undefined);
}
