import { tryTmux } from './client.ts';

export interface Screen {
  size: string;
  /** When a client last sent a key to this pane, in milliseconds; 0 when no client shows it. */
  typedAt: number;
  lines: string[];
}

// tmux refuses a longer command line.
const PANES_PER_CALL = 50;

/** The visible text of some panes, in one call. Empty when one of them has just closed. */
export function capturePanes(ids: string[]): Map<string, Screen> {
  const screens = new Map<string, Screen>();
  // Random, so that no screen can hold it.
  const mark = `paneline${Math.random()}`;
  const inUse = '#{&&:#{session_attached},#{&&:#{window_active},#{pane_active}}}';
  const header = `${mark}#{pane_id} #{pane_width}x#{pane_height} #{?${inUse},#{session_activity},0}`;
  for (let start = 0; start < ids.length; start += PANES_PER_CALL) {
    const commands = ids.slice(start, start + PANES_PER_CALL).flatMap((id) => [
      ['display-message', '-p', '-t', id, header],
      ['capture-pane', '-p', '-t', id],
    ]);
    for (const section of tryTmux(...commands)
      ?.split(mark)
      .slice(1) ?? []) {
      const [first = '', ...lines] = section.trimEnd().split('\n');
      const [id = '', size = '', typed] = first.split(' ');
      screens.set(id, { size, typedAt: Number(typed) * 1000, lines });
    }
  }
  return screens;
}
