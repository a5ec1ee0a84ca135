import { join } from 'node:path';
import { statFile } from '../system/read.ts';

export function isOnPath(command: string): boolean {
  return (process.env.PATH ?? '').split(':').some((dir) => statFile(join(dir, command)));
}
