import { homedir } from 'node:os';
import { join } from 'node:path';

export function claudeConfigDir(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
}

/** Where Claude Code records its login and the API keys that the user has accepted. */
export function claudeAccountFile(): string {
  return join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
}
