import { printable } from '../text/paint.ts';
import { tryTmux } from './client.ts';
import { expand, when } from './format.ts';
import { own } from './options.ts';
import { poll, type Rounds } from './poll.ts';
import { IS_UNCOVERED, IS_WATCHED } from './seen.ts';

export interface TmuxPane {
  id: string;
  pid: number;
  window: string;
  active: boolean;
  /** A person can see it now. */
  inView: boolean;
  /** The sessions in which a person would see it, if its window were the current one. */
  inReachFrom: string[];
  /** No other pane is zoomed over it. */
  isUncovered: boolean;
  windowIndex: string;
  windowName: string;
  sessionName: string;
  /** Some client shows its window, watched or not. */
  isDrawn: boolean;
  command: string;
  cwd: string;
  /** Which of the agents' title patterns match. */
  titleSigns: string[];
  title: string;
}

const FIELDS = [
  '#{pane_id}',
  '#{pane_pid}',
  '#{window_id}',
  '#{pane_active}',
  '#{session_id}',
  '#{&&:#{session_attached},#{window_active}}',
  IS_UNCOVERED,
  '#{window_index}',
  '#{window_name}',
  '#{session_name}',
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
  const lines =
    tryTmux(
      ['list-clients', '-F', when(IS_WATCHED, '#{session_id}')],
      ['list-panes', '-a', '-F', FIELDS.join(SEPARATOR)],
    )?.split('\n') ?? [];
  const watched = new Set(lines.filter((line) => /^\$\d+$/.test(line)));
  for (const pane of lines.map((line) => parsePane(line, watched)).filter(({ pid }) => pid)) {
    const other = panes.get(pane.id) ?? pane;
    panes.set(pane.id, {
      ...pane,
      inView: pane.inView || other.inView,
      inReachFrom: [...pane.inReachFrom, ...other.inReachFrom],
      isDrawn: pane.isDrawn || other.isDrawn,
    });
  }
  return [...panes.values()];
}

function parsePane(line: string, watchedSessions: Set<string>): TmuxPane {
  const [id = '', pid, window = '', active, session = '', drawn, uncovered, ...rest] = line.split(SEPARATOR);
  const [
    windowIndex = '',
    windowName = '',
    sessionName = '',
    command = '',
    cwd = '',
    signs = '',
    title = '',
  ] = rest;
  const inReach = watchedSessions.has(session) && uncovered === '1';
  return {
    ...{ id, pid: Number(pid), window, active: active === '1', command, cwd, title },
    ...{ inReachFrom: inReach ? [session] : [], inView: inReach && drawn === '1', isDrawn: drawn === '1' },
    ...{ isUncovered: uncovered === '1', windowIndex, windowName, sessionName },
    titleSigns: signs.split(' '),
  };
}

/** What changes when a program starts in a pane, and what changes with its output. */
export interface Appearance {
  command: string;
  program: string;
  output: string;
}

/** Calls `onRound` with each pane's appearance, by its id. */
export function pollAppearances(
  rounds: Rounds,
  onRound: (panes: Map<string, Appearance>) => void,
): Promise<void> {
  const format = '#{pane_id} #{cursor_y},#{history_size} #{alternate_on},#{pane_pid} #{pane_current_command}';
  return poll([['list-panes', '-a', '-F', format]], rounds, (text) => {
    const rows = [...text.matchAll(/^(%\d+) (\S+) (\S+ (.*))/gm)];
    onRound(
      new Map(
        rows.map(([, id = '', output = '', program = '', command = '']) => [
          id,
          { command, program, output },
        ]),
      ),
    );
  });
}

/** Where a pane is: its session's name, and its window's index and name. */
export interface Location {
  session: string;
  window: number;
  windowName: string;
}

/** By each pane's id. With many panes this is much quicker than `listPanes`. */
export function listLocations(): Map<string, Location> {
  // A session's name cannot hold a colon.
  const text =
    tryTmux(['list-panes', '-a', '-F', '#{pane_id} #{session_name}:#{window_index} #{window_name}']) ?? '';
  const locations = new Map<string, Location>();
  for (const match of text.matchAll(/^(%\d+) ([^:\n]*):(\d+) (.*)/gm))
    locations.set(match[1] ?? '', {
      session: match[2] ?? '',
      window: Number(match[3]),
      windowName: match[4] ?? '',
    });
  return locations;
}

/** A location in words, such as `work:2 api`. */
export function placeOf({ session, window, windowName }: Location): string {
  return printable(`${session}:${window} ${windowName}`);
}

export function listPlaces(): Map<string, string> {
  return new Map([...listLocations()].map(([id, location]) => [id, placeOf(location)]));
}
