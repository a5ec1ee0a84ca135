import { spawnSync } from 'node:child_process';
import { isAtLeast } from './version.ts';

export const INSTALL_TMUX =
  process.platform === 'darwin' ? 'brew install tmux' : 'sudo apt-get install tmux (or dnf, pacman, apk)';

/** The tmux on PATH. */
export function findTmux(): { version: string; problem?: string } {
  const version = spawnSync('tmux', ['-V'], { encoding: 'utf8' }).stdout?.trim() ?? '';
  if (!version) return { version, problem: 'tmux is not installed' };
  return isAtLeast(version, 3, 2)
    ? { version }
    : { version, problem: `${version} is too old; paneline needs 3.2` };
}

export function requireTmux(): void {
  const { problem } = findTmux();
  if (problem) throw new Error(`${problem}. Install it with: ${INSTALL_TMUX}`);
}
