// A throw-away home and tmux server, set up by the real `paneline setup`.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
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
    writeFileSync(join(this.home, '.config/paneline/config.toml'), '[bar]\nlayout = "split"\n');
    this.#run(process.execPath, [process.argv[1] ?? '', 'setup', '--yes']);
    for (const [index, role] of CAST.entries()) {
      const opensSession = CAST[index - 1]?.session !== role.session;
      const where = opensSession
        ? ['new-session', '-s', role.session]
        : ['new-window', '-t', `${role.session}:`];
      const agent = [process.execPath, process.argv[1] ?? '', 'demo-agent', role.window];
      this.tmux(
        '-f',
        join(this.home, '.tmux.conf'),
        ...where,
        '-d',
        '-n',
        role.window,
        '-c',
        this.#checkout(role),
        ...agent,
      );
    }
  }

  tmux(...args: string[]): string {
    return this.#run('tmux', [...this.tmuxFlags, ...args]);
  }

  #checkout({ window, branch }: Role): string {
    const folder = join(this.home, window);
    mkdirSync(folder);
    const git = (...args: string[]) =>
      this.#run('git', ['-C', folder, '-c', 'user.name=demo', '-c', 'user.email=demo@example.com', ...args]);
    git('init');
    git('checkout', '-b', branch);
    git('commit', '--allow-empty', '-m', 'Start');
    git('remote', 'add', 'origin', 'https://github.com/example/shop.git');
    return folder;
  }

  #run(command: string, args: string[]): string {
    return execFileSync(command, args, {
      env: this.env,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe'],
    });
  }
}
