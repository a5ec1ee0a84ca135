import type { Process } from './processes.ts';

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
