export interface Process {
  pid: number;
  parent: number;
  group: number;
  /** The foreground process group of its terminal. */
  foreground: number;
  suspended: boolean;
  started: string;
}

export interface ProcessTable {
  /** False where reading a process means starting `ps`. */
  readsAreFree: boolean;
  /** Always free, but it takes a zombie for running. */
  isRunning(pid: number): boolean;
  /** Undefined for a process that is gone or a zombie. */
  read(pid: number): Process | undefined;
  /** For checks that repeat. It calls back at once where reads are free, and otherwise when `ps` has answered. */
  readSoon(pids: number[], use: (read: ProcessTable['read']) => void, onError: (error: Error) => void): void;
  argumentsOf(pid: number): string[];
  childrenOf(pid: number): number[];
  executableOf(pid: number): string | undefined;
  /** The pid by which it knows itself, which is another in a sandbox with a pid namespace. */
  ownPidOf(pid: number): number;
  /** Those of the variables `names` that it started with. Ask only for ones that name folders. */
  foldersOf(pid: number, names: string[]): Record<string, string>;
  /** Changes whenever a process starts. Undefined where that cannot be told. */
  lastStart(): string | undefined;
}

/** The process and then its ancestors, up to but without `root`. Empty when it is not below `root`. */
export function ancestry(table: ProcessTable, pid: number, root: number): Process[] {
  const line: Process[] = [];
  for (let next = table.read(pid); next && next.pid !== next.parent; next = table.read(next.parent)) {
    line.push(next);
    if (next.parent === root) return line;
  }
  return [];
}

/** The process and all below it, nearest first. */
export function descendants(table: ProcessTable, pid: number): number[] {
  const found = new Set([pid]);
  for (const each of found) for (const child of table.childrenOf(each)) found.add(child);
  return [...found];
}

/** Takes the state, parent, group, foreground group and start time, as /proc and ps both print them. */
export function toProcess(pid: number, fields: (string | undefined)[]): Process | undefined {
  const [state, parent, group, foreground, ...started] = fields;
  if (!state || /^[ZX]/.test(state)) return undefined;
  return {
    pid,
    parent: Number(parent),
    group: Number(group),
    foreground: Number(foreground),
    suspended: state.startsWith('T'),
    started: started.join(' '),
  };
}

export function isInForeground({ group, foreground }: Process): boolean {
  return group === foreground;
}
