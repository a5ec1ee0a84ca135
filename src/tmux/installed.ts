import { spawnSync } from 'node:child_process';
import { isAtLeast } from './version.ts';

const INSTALL =
  process.platform === 'darwin' ? 'brew install tmux' : 'sudo apt-get install tmux (or dnf, pacman, apk)';

/** The version of the tmux on PATH. Throws, with the fix, when there is none or it is too old. */
export function requireTmux(): string {
  const version = spawnSync('tmux', ['-V'], { encoding: 'utf8' }).stdout?.trim();
  if (!version) throw new Error(`tmux is not installed. Install it with: ${INSTALL}`);
  if (!isAtLeast(version, 3, 2))
    throw new Error(`${version} is too old; paneline needs 3.2. Upgrade it with: ${INSTALL}`);
  return version;
}
