import { existsSync } from 'node:fs';
import { procTable } from './proc.ts';
import { psTable } from './ps.ts';
import { isRunning } from './running.ts';

export interface Process {
  pid: number;
  parent: number;
  group: number;
  /** The foreground process group of its terminal. */
  foreground: number;
  suspended: boolean;
  started: string;
}

export interface ProcessTable {
  /** Undefined for a process that is gone or a zombie. */
  read(pid: number): Process | undefined;
  argumentsOf(pid: number): string[];
  childrenOf(pid: number): number[];
  executableOf(pid: number): string | undefined;
  /** For checks that repeat. It calls back at once where a look is free, and otherwise holds nothing up. */
  readSoon(pids: number[], use: (read: ProcessTable['read']) => void, onError: (error: Error) => void): void;
}

/** Whether a look at a process is free. Without /proc, it starts `ps`. */
export const HAS_PROC = existsSync('/proc/self/stat');

export const processes: ProcessTable = HAS_PROC ? procTable : psTable;

/** Unlike `isRunning`, this sees through a zombie where that is free. In many containers nothing reaps them. */
export function isAlive(pid: number): boolean {
  return isRunning(pid) && (!HAS_PROC || processes.read(pid) !== undefined);
}

/** The process and then its ancestors, up to but without `root`. Empty when it is not below `root`. */
export function ancestry(pid: number, root: number): Process[] {
  const line: Process[] = [];
  for (let next = processes.read(pid); next && next.pid !== next.parent; next = processes.read(next.parent)) {
    line.push(next);
    if (next.parent === root) return line;
  }
  return [];
}
