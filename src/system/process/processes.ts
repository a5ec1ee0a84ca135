import { procTable } from './proc.ts';
import { psTable } from './ps.ts';
import { HAS_PROC } from './running.ts';
import type { ProcessTable } from './table.ts';

export const processes: ProcessTable = HAS_PROC ? procTable : psTable;

/** Unlike `isRunning`, this sees through a zombie where that is free. In many containers nothing reaps them. */
export function isAlive(pid: number, table = processes): boolean {
  return table.isRunning(pid) && (!table.readsAreFree || table.read(pid) !== undefined);
}
