import { homedir } from 'node:os';
import { join } from 'node:path';

export function claudeConfigDir({ CLAUDE_CONFIG_DIR, HOME } = process.env): string {
  return CLAUDE_CONFIG_DIR || join(HOME || homedir(), '.claude');
}
