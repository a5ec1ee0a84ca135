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
