// Which terminals show a notification when they are sent one.
import type { Terminal } from '../../tmux/terminals.ts';

export interface KnownTerminal {
  label: string;
  /** Matches the name that it reports, or its TERM. */
  pattern: RegExp;
  /** The sequence to send it. Undefined if it reads neither. */
  osc?: 9 | 777;
  /** What it needs before it shows one. */
  needs?: string;
}

const KNOWN: KnownTerminal[] = [
  { label: 'iTerm2', pattern: /^iterm/i, osc: 9 },
  { label: 'kitty', pattern: /^(?:xterm-)?kitty/i, osc: 9 },
  { label: 'Ghostty', pattern: /^(?:xterm-)?ghostty/i, osc: 9 },
  { label: 'WezTerm', pattern: /^wezterm/i, osc: 9 },
  { label: 'foot', pattern: /^foot/i, osc: 777 },
  { label: 'rxvt', pattern: /^u?rxvt/i, osc: 777, needs: 'a notify extension' },
  {
    label: 'A VTE terminal',
    pattern: /^(?:vte|gnome)/i,
    osc: 777,
    needs: 'a patch that only some distributions add',
  },
  { label: 'Alacritty', pattern: /^alacritty/i },
  { label: "Apple's Terminal", pattern: /^(?:apple_terminal|nsterm)/i },
  { label: 'xterm', pattern: /^XTerm\(/ },
  { label: 'st', pattern: /^st(?:-|$)/ },
  { label: 'The Linux console', pattern: /^linux(?:-|$)/ },
  { label: 'An outer tmux or screen', pattern: /^(?:tmux|screen)/ },
];

type Named = Pick<Terminal, 'term' | 'type'>;

/** What a terminal says of itself comes before TERM, which can be set to anything. */
export function identify({ term, type }: Named): KnownTerminal | undefined {
  return byName(type) ?? byName(term);
}

export function oscFor({ term, type }: Named): 9 | 777 {
  return byName(type)?.osc ?? byName(term)?.osc ?? 9;
}

function byName(name: string): KnownTerminal | undefined {
  return KNOWN.find(({ pattern }) => pattern.test(name));
}
