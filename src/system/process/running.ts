import { existsSync } from 'node:fs';

export const HAS_PROC = existsSync('/proc/self/stat');

/** Whether a process exists. This costs one system call, and takes a zombie for running. */
export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
