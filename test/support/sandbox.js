// A throw-away home and tmux server, with an environment built from nothing. The benchmark uses it too.
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';

export const ROOT = resolve(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'dist/paneline.cjs');

const HIDE_PROC = join(ROOT, 'test/support/hide-proc.cjs');

export const which = (name) =>
  execFileSync('/bin/sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();

export async function until(check, what = `${check}`) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await setTimeout(20)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`timed out waiting for ${what}`);
}

export function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'state=', '-p', `${pid}`], { encoding: 'utf8' })
      .trim()
      .startsWith('Z');
  } catch {
    return false;
  }
}

export class Sandbox {
  #terminals = 0;

  constructor({
    homeName = 'home',
    socketName = 'work',
    hasProc = !process.env.TEST_WITHOUT_PROC,
    env = {},
  } = {}) {
    // Short, because a socket's path has a limit.
    this.dir = realpathSync(mkdtempSync('/tmp/pl-'));
    this.home = join(this.dir, homeName);
    this.bin = join(this.dir, 'bin');
    this.socket = join(this.dir, `tmux-${process.getuid()}/${socketName}`);
    this.live = `${this.socket}.paneline`;
    for (const folder of [this.home, this.bin, dirname(this.socket)]) mkdirSync(folder, { mode: 0o700 });
    for (const [name, target] of Object.entries({
      node: process.execPath,
      tmux: which('tmux'),
      git: which('git'),
      paneline: CLI,
    })) {
      symlinkSync(target, join(this.bin, name));
    }
    if (!hasProc) this.script('node', `exec '${process.execPath}' -r '${HIDE_PROC}' "$@"`);
    // Should the system have these, they must never run.
    for (const name of ['claude', 'gh']) this.script(name, 'exit 1');
    const LANG = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
    this.env = {
      HOME: this.home,
      PATH: `${this.bin}:/usr/bin:/bin`,
      LANG,
      TERM: 'xterm-256color',
      SHELL: '/bin/sh',
      PS1: '$ ',
      TMUX_TMPDIR: this.dir,
      ...env,
    };
  }

  path = (name) => resolve(this.home, name);
  exists = (name) => existsSync(this.path(name));
  read = (name) => (this.exists(name) ? readFileSync(this.path(name), 'utf8') : '');

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(
      this.path(name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
    return this.path(name);
  }

  configure = (toml) => this.write('.config/paneline/config.toml', toml);

  /** Puts a command on PATH. */
  script(name, body) {
    rmSync(join(this.bin, name), { force: true });
    writeFileSync(join(this.bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }

  run(command, args, { env, ...options } = {}) {
    return execa(command, args, {
      cwd: this.home,
      env: { ...this.env, ...env },
      extendEnv: false,
      reject: false,
      input: '',
      ...options,
    });
  }

  paneline = (...args) => this.run('paneline', args);
  status = async () => JSON.parse((await this.paneline('status', '--json')).stdout);

  tmuxOn(socket, args) {
    const options = { env: this.env, cwd: this.home, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
    return execFileSync(join(this.bin, 'tmux'), ['-u', '-S', socket, ...args], options).replace(/\n$/, '');
  }

  tmux = (...args) => this.tmuxOn(this.socket, args);
  format = (target, format) => this.tmux('display-message', '-p', '-t', target, format);

  /** Session `main`, with one window, `home`. */
  startTmux() {
    this.tmux('new-session', '-d', '-s', 'main', '-n', 'home', '-x', '160', '-y', '40', 'sh');
  }

  /** A new window with a shell. Returns its pane's id. */
  window(name, { session = 'main', cwd = this.home } = {}) {
    const exists = this.tmux('list-sessions', '-F', '#S').split('\n').includes(session);
    const where = exists ? ['new-window', '-t', `${session}:`] : ['new-session', '-s', session];
    return this.tmux(...where, '-d', '-P', '-F', '#{pane_id}', '-n', name, '-c', cwd, 'sh');
  }

  type(pane, line) {
    this.tmux('send-keys', '-t', pane, '-l', `${line} `);
    this.tmux('send-keys', '-t', pane, 'Enter');
  }

  capture = (pane) => this.tmux('capture-pane', '-p', '-t', pane);

  /** The variables that a program in this pane has. */
  paneEnv = (pane) => ({ TMUX: `${this.socket},${this.format(pane, '#{pid}')},0`, TMUX_PANE: pane });

  /** A second tmux server as the user's terminal, running `command`. */
  terminal(command, width = 160, height = 30) {
    const socket = join(this.dir, `terminal${this.#terminals++}`);
    const outer = (...args) => this.tmuxOn(socket, args);
    const config = join(this.dir, 'terminal.conf');
    writeFileSync(
      config,
      'set -g status off\nset -g default-terminal screen-256color\nset -g escape-time 0\n',
    );
    outer(
      '-f',
      config,
      'new-session',
      '-d',
      '-x',
      `${width}`,
      '-y',
      `${height}`,
      `exec env -u TMUX -u TMUX_PANE ${command}`,
    );
    // tmux 3.2 ignores the size of a session that starts detached.
    outer('resize-window', '-x', `${width}`, '-y', `${height}`);
    return new Terminal(outer, socket);
  }

  async attach({ session = 'main', width, height } = {}) {
    const before = this.tmux('list-clients').length;
    const terminal = this.terminal(`tmux -u -S '${this.socket}' attach -t ${session}`, width, height);
    await until(() => this.tmux('list-clients').length > before, 'a client');
    return terminal;
  }

  repository(name, branch = 'main', remote) {
    const cwd = this.path(name);
    mkdirSync(cwd, { recursive: true });
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd,
        env: this.env,
        encoding: 'utf8',
        stdio: 'pipe',
      }).trim();
    git('init', '-b', branch);
    git('commit', '--allow-empty', '-m', 'Start');
    if (remote) git('remote', 'add', 'origin', remote);
    return { cwd, git };
  }

  /** The processes whose command line names this sandbox, and so were started by it. */
  processes = (pattern) => this.#listProcesses(pattern).map(({ pid }) => pid);

  services = () => {
    const found = this.#listProcesses(/paneline\.cjs service/);
    // Between fork and exec, a child of the service has its command line.
    return found.filter(({ parent }) => !found.some(({ pid }) => pid === parent)).map(({ pid }) => pid);
  };

  #listProcesses(pattern = /./) {
    const text = execFileSync('ps', ['-A', '-ww', '-o', 'pid=', '-o', 'ppid=', '-o', 'args='], {
      encoding: 'utf8',
    });
    return [...text.matchAll(/^ *(\d+) +(\d+) (.*)/gm)]
      .filter(([, , , args]) => args.includes(this.dir) && pattern.test(args))
      .map(([, pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
  }

  async close() {
    const terminals = Array.from({ length: this.#terminals }, (_, index) =>
      join(this.dir, `terminal${index}`),
    );
    await Promise.all(
      [this.socket, ...terminals].map((socket) =>
        this.run('tmux', ['-S', socket, 'kill-server'], { cwd: '/' }),
      ),
    );
    for (const pid of this.processes()) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It ended by itself meanwhile.
      }
    }
    await until(() => {
      try {
        rmSync(this.dir, { recursive: true, force: true });
        return true;
      } catch {
        // An agent that is exiting still writes there.
        return false;
      }
    });
  }
}

class Terminal {
  constructor(tmux, socket) {
    this.tmux = tmux;
    this.socket = socket;
  }

  screen = () => this.tmux('capture-pane', '-p');
  /** The last rows, where the bar is. */
  rows = (count = 2) => this.screen().split('\n').slice(-count);
  bar = () => this.rows().join('\n');
  coloured = () => this.tmux('capture-pane', '-p', '-e');
  keys = (...keys) => this.tmux('send-keys', ...keys);
  resize = (width) => this.tmux('resize-window', '-x', `${width}`);

  /** What is drawn after a tab's name: a glyph, '' for none, or undefined when there is no such tab. */
  badge(name) {
    // The bar also names a waiting agent, as in `✅ 1:api: Done` or `✅ ops/1:api`, and that is no tab.
    const tab = `(?<![/\\d])\\d+:${name}(?![\\w:])`;
    const match = this.rows(3)
      .join('\n')
      .match(new RegExp(`${tab}(?: (\\p{Extended_Pictographic}+))?`, 'u'));
    return match ? (match[1] ?? '') : undefined;
  }

  /** Clicks on text in the bar, as a terminal would report it. */
  async click(text) {
    const { default: stringWidth } = await import('string-width');
    const lines = this.screen().split('\n');
    const row = lines.findIndex((line) => line.includes(text));
    const at = `${stringWidth(lines[row].slice(0, lines[row].indexOf(text))) + 2};${row + 1}`;
    this.keys('-l', `\x1b[<0;${at}M\x1b[<0;${at}m`);
  }
}
