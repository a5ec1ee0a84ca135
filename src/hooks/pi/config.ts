import { homedir } from 'node:os';
import { join } from 'node:path';

export function piConfigDir({ PI_CODING_AGENT_DIR, HOME } = process.env): string {
  const home = HOME || homedir();
  return PI_CODING_AGENT_DIR?.replace(/^~(?=\/|$)/, () => home) || join(home, '.pi/agent');
}
