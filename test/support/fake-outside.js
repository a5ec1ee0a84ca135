// A made-up machine for the sources to look at: panes, processes and files, all in memory.
import { basename, dirname } from 'node:path';
import { AGENTS } from '../../src/hooks/agents.ts';

const SERVER_PID = 1;

export class FakeOutside {
  serverPid = SERVER_PID;
  /** By id. A test changes a pane's `title`, `screen` or `inView` directly. */
  panes = new Map();
  #processes = new Map();
  #files = new Map();
  #watchers = new Set();
  #lastPid = 100;
  #writes = 0;

  now = () => Date.now();
  reportError = (error) => {
    throw error;
  };

  listPanes = () =>
    [...this.panes.values()].map((pane) => ({
      ...pane,
      inReachFrom: ['$0'],
      isDrawn: pane.inView,
      titleSigns: signsOf(pane.title),
    }));
  captureScreens = (ids) =>
    new Map(
      ids.map((id) => [
        id,
        {
          size: '80x24',
          typedAt: 0,
          title: this.panes.get(id).title,
          lines: this.panes.get(id).screen.split('\n'),
        },
      ]),
    );
  pollScreens = (ids, { count, intervalMs }, onRound) => {
    for (let index = 0; index < count; index++)
      setTimeout(() => onRound(this.captureScreens(ids)), index * intervalMs);
    // biome-ignore lint/suspicious/noThenProperty: a promise would not settle while a made-up clock runs
    return { then: (done) => setTimeout(done, count * intervalMs) };
  };
  selectPane = () => {};

  processes = {
    readsAreFree: true,
    isRunning: (pid) => this.#processes.has(pid),
    read: (pid) => this.#processes.get(pid),
    readSoon: (_, use) => use(this.processes.read),
    argumentsOf: (pid) => this.#processes.get(pid)?.args ?? [],
    executableOf: () => undefined,
    ownPidOf: (pid) => this.#processes.get(pid)?.ownPid ?? pid,
    foldersOf: (pid) => this.#processes.get(pid)?.env ?? { CLAUDE_CONFIG_DIR: '/config' },
    lastStart: () => `${this.#lastPid}`,
    childrenOf: (pid) =>
      [...this.#processes.values()].filter(({ parent }) => parent === pid).map((child) => child.pid),
  };

  files = {
    stat: (path) => (this.#files.has(path) ? this.#statOf(this.#files.get(path)) : undefined),
    readRange: (path, start, end) => this.#files.get(path).bytes.subarray(start, end),
    readText: (path) => this.#files.get(path)?.bytes.toString(),
    namesIn: (folder) =>
      [...this.#files.keys()].filter((path) => dirname(path) === folder).map((path) => basename(path)),
    watch: (path, onChange) => {
      const watcher = { path, onChange, close: () => this.#watchers.delete(watcher) };
      this.#watchers.add(watcher);
      return watcher;
    },
  };

  /** A new pane whose shell runs `args` in the foreground. Returns the pane, and that program's pid. */
  openPane(args, cwd = '/project') {
    const id = `%${this.panes.size}`;
    const shell = this.start(['sh'], SERVER_PID);
    const pane = {
      id,
      pid: shell,
      window: `@${this.panes.size}`,
      command: args[0],
      cwd,
      title: '',
      screen: '',
    };
    this.panes.set(id, { ...pane, active: true, inView: false });
    return { pane: this.panes.get(id), pid: this.start(args, shell) };
  }

  start(args, parent) {
    const pid = ++this.#lastPid;
    this.#processes.set(pid, {
      pid,
      parent,
      args,
      group: pid,
      foreground: pid,
      suspended: false,
      started: `${pid}`,
    });
    return pid;
  }

  kill(pid) {
    this.#processes.delete(pid);
  }

  write(path, text) {
    this.#files.set(path, { bytes: Buffer.from(text), mtimeMs: Date.now() + ++this.#writes / 1e6 });
    for (const watcher of [...this.#watchers]) if (watcher.path === path) watcher.onChange();
  }

  append(path, text) {
    this.write(path, (this.files.readText(path) ?? '') + text);
  }

  #statOf({ bytes, mtimeMs }) {
    return { ino: 1, size: bytes.length, mtimeMs };
  }
}

// tmux does this with the same patterns.
function signsOf(title) {
  return AGENTS.flatMap(({ name, titles = {} }) =>
    Object.entries(titles).flatMap(([sign, pattern]) =>
      sign !== 'lag' && new RegExp(pattern).test(title) ? `${name}.${sign}` : [],
    ),
  );
}
