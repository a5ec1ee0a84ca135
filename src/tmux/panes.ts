import { printable } from '../text/paint.ts';
import { tryTmux } from './client.ts';
import { expand } from './format.ts';
import { own } from './options.ts';

export interface TmuxPane {
  id: string;
  pid: number;
  window: string;
  active: boolean;
  /** Some client shows it now. */
  inView: boolean;
  command: string;
  cwd: string;
  /** Which of the agents' title patterns match. */
  titleSigns: string[];
  title: string;
}

const IN_VIEW =
  '#{&&:#{&&:#{session_attached},#{window_active}},#{||:#{pane_active},#{!=:#{window_zoomed_flag},1}}}';
const FIELDS = [
  '#{pane_id}',
  '#{pane_pid}',
  '#{window_id}',
  '#{pane_active}',
  IN_VIEW,
  '#{pane_current_command}',
  '#{pane_current_path}',
  expand(own('title_signs')),
  '#{pane_title}',
];
// Some versions of tmux escape control characters in output, so the separator is a printable one.
const SEPARATOR = '␟';

/** Every pane of the server, once each, although a linked window is in several sessions. */
export function listPanes(): TmuxPane[] {
  const panes = new Map<string, TmuxPane>();
  for (const line of tryTmux(['list-panes', '-a', '-F', FIELDS.join(SEPARATOR)])?.split('\n') ?? []) {
    const pane = parsePane(line);
    if (pane.pid && (pane.inView || !panes.has(pane.id))) panes.set(pane.id, pane);
  }
  return [...panes.values()];
}

function parsePane(line: string): TmuxPane {
  const fields = line.split(SEPARATOR);
  const next = () => fields.shift() ?? '';
  return {
    id: next(),
    pid: Number(next()),
    window: next(),
    active: next() === '1',
    inView: next() === '1',
    command: next(),
    cwd: next(),
    titleSigns: next().split(' '),
    title: next(),
  };
}

/** Each pane's place: where it is, in words such as `work:2 api`. With many panes this is much quicker than `listPanes`. */
export function listPlaces(): Map<string, string> {
  const lines =
    tryTmux(['list-panes', '-a', '-F', '#{pane_id} #{session_name}:#{window_index} #{window_name}'])?.split(
      '\n',
    ) ?? [];
  return new Map(
    lines.map((line) => [line.slice(0, line.indexOf(' ')), printable(line.slice(line.indexOf(' ') + 1))]),
  );
}
