// A throw-away home and tmux server, set up by the real `paneline setup`.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AGENTS } from '../hooks/agents.ts';
import { CAST, type Role } from './cast.ts';

const TMUX_CONF = `set -g mouse on
set -g status-style bg=colour236,fg=colour252
set -g status-right '│ #S %H:%M '
set -g window-status-format ' #I:#W '
set -g window-status-current-format '#[bg=colour24] #I:#W '
set -g base-index 1
`;

// With any other back end, a summary would run the user's own copy of an agent.
const CONFIG = `[bar]
layout = "split"

[summary]
backend = "api"
`;

export class Stage {
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
  readonly tmuxFlags: string[];

  constructor(home: string, fakeServersUrl: string) {
    this.home = home;
    this.tmuxFlags = ['-u', '-S', join(home, 'tmux')];
    this.env = {
      HOME: home,
      PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
      TERM: process.env.TERM,
      LANG: process.env.LANG,
      SHELL: '/bin/sh',
      // Keeps setup away from the user's own tmux server.
      TMUX_TMPDIR: home,
      ANTHROPIC_API_KEY: 'demo',
      ANTHROPIC_BASE_URL: fakeServersUrl,
      GH_TOKEN: 'demo',
      GITHUB_API_URL: fakeServersUrl,
    };
  }

  build(): void {
    for (const folder of [...AGENTS.flatMap(({ standIn }) => standIn?.folder ?? []), '.config/paneline'])
      mkdirSync(join(this.home, folder), { recursive: true });
    writeFileSync(join(this.home, '.tmux.conf'), TMUX_CONF);
    writeFileSync(join(this.home, '.config/paneline/config.toml'), CONFIG);
    this.#run(process.execPath, [process.argv[1] ?? '', 'setup', '--yes']);
    for (const [index, role] of CAST.entries()) this.#startAgent(role, index);
  }

  tmux(...args: string[]): string {
    return this.#run('tmux', [...this.tmuxFlags, ...args]);
  }

  #startAgent(role: Role, index: number): void {
    const folder = join(this.home, role.window);
    if (!existsSync(folder)) this.#checkOut(role, folder);
    const agent = [process.execPath, process.argv[1] ?? '', 'demo-agent', `${index}`];
    this.tmux(
      '-f',
      join(this.home, '.tmux.conf'),
      ...openPane(role, CAST[index - 1]),
      '-d',
      '-c',
      folder,
      ...agent,
    );
  }

  #checkOut({ branch, pr, uncommittedLines = 0 }: Role, folder: string): void {
    mkdirSync(folder);
    const git = (...args: string[]) =>
      this.#run('git', ['-C', folder, '-c', 'user.name=demo', '-c', 'user.email=demo@example.com', ...args]);
    git('init');
    git('checkout', '-b', branch);
    git('commit', '--allow-empty', '-m', 'Start');
    git('remote', 'add', 'origin', 'https://github.com/example/shop.git');
    if (pr) git('update-ref', `refs/remotes/origin/${branch}`, 'HEAD');
    if (!uncommittedLines) return;
    writeFileSync(join(folder, 'work.txt'), 'A line.\n'.repeat(uncommittedLines));
    git('add', '.');
  }

  #run(command: string, args: string[]): string {
    return execFileSync(command, args, {
      env: this.env,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe'],
    });
  }
}

function openPane({ session, window }: Role, previous: Role | undefined): string[] {
  if (previous?.session !== session) return ['new-session', '-s', session, '-n', window];
  if (previous.window !== window) return ['new-window', '-t', `${session}:`, '-n', window];
  return ['split-window', '-t', `${session}:${window}`];
}
