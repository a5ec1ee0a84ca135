import { type Command, tryTmux } from './client.ts';
import { poll, type Rounds } from './poll.ts';

export interface Screen {
  size: string;
  /** When a client last sent a key to this pane, in milliseconds; 0 when no client shows it. */
  typedAt: number;
  title: string;
  lines: string[];
}

// tmux refuses a longer command line.
const PANES_PER_CALL = 50;

// Random, so that no screen can hold it.
const MARK = `paneline${Math.random()}`;
const IN_USE = '#{&&:#{session_attached},#{&&:#{window_active},#{pane_active}}}';
const HEADER = `${MARK}#{pane_id} #{pane_width}x#{pane_height} #{?${IN_USE},#{session_activity},0} #{pane_title}`;

/** The visible text of some panes, in one call. Empty when one of them has just closed. */
export function capturePanes(ids: string[]): Map<string, Screen> {
  let output = '';
  for (let start = 0; start < ids.length; start += PANES_PER_CALL)
    output += tryTmux(...commandsFor(ids.slice(start, start + PANES_PER_CALL))) ?? '';
  return parse(output);
}

/** The same in several rounds. */
export function pollScreens(
  ids: string[],
  rounds: Rounds,
  onRound: (screens: Map<string, Screen>) => void,
): Promise<void> {
  return poll(commandsFor(ids), rounds, (output) => onRound(parse(output)));
}

function commandsFor(ids: string[]): Command[] {
  return ids.flatMap((id) => [
    ['display-message', '-p', '-t', id, HEADER],
    ['capture-pane', '-p', '-t', id],
  ]);
}

function parse(output: string): Map<string, Screen> {
  const screens = new Map<string, Screen>();
  for (const section of output.split(MARK).slice(1)) {
    const [first = '', ...lines] = section.trimEnd().split('\n');
    const [id = '', size = '', typed, ...title] = first.split(' ');
    screens.set(id, { size, typedAt: Number(typed) * 1000, title: title.join(' '), lines });
  }
  return screens;
}
