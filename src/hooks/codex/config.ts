import { homedir } from 'node:os';
import { join } from 'node:path';

export function codexHome({ CODEX_HOME, HOME } = process.env): string {
  return CODEX_HOME || join(HOME || homedir(), '.codex');
}
