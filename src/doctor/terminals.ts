// What each attached terminal cannot show. None of it is a fault, since it is the user's choice of terminal.
import { identify } from '../service/outputs/known-terminals.ts';
import type { Settings } from '../settings/table.ts';
import { type Finding, note, ok } from '../text/finding.ts';
import { tryTmux } from '../tmux/client.ts';
import { listTerminals, type Terminal } from '../tmux/terminals.ts';

const OTHER_ROUTE = 'use "desktop", "bell" or "command" in alerts.via';

export function checkTerminals(settings: Settings): Finding[] {
  return listTerminals().flatMap((terminal) =>
    terminal.isControlMode
      ? describeControlMode(terminal)
      : [...checkDrawing(terminal, settings), ...checkNotifications(terminal, settings)],
  );
}

export function checkFocusEvents(): Finding[] {
  if (tryTmux(['show-options', '-sv', 'focus-events']) !== 'off') return [];
  return [
    note(
      'focus-events is off, so the current window counts as seen, and causes no alert, while you are in another program',
      'add "set -g focus-events on" to tmux.conf, reload it, and attach again',
    ),
  ];
}

function describeControlMode({ client }: Terminal): Finding {
  return note(
    `${client} is attached in control mode, as with iTerm2's tmux -CC. tmux draws no bar, badge or popup there, and alerts by terminal, bell or picker do not reach it`,
    'attach without -CC, or use "paneline pick --stay" in a pane and "desktop" in alerts.via',
  );
}

function checkDrawing(terminal: Terminal, settings: Settings): Finding[] {
  const [name, glyphs] = [nameOf(terminal), settings['glyphs.set']];
  const findings: Finding[] = [];
  if (!terminal.hasStatus && tryTmux(['show-options', '-gv', 'status']) !== 'off')
    findings.push(note(`${name} shows a session whose status line is off`, 'there, run: tmux set -u status'));
  if (!terminal.isUtf8 && glyphs !== 'ascii')
    findings.push(
      note(
        `${name} is not attached as UTF-8, so tmux draws each badge as _`,
        'attach with tmux -u, or set glyphs.set = "ascii"',
      ),
    );
  if (terminal.term === 'linux' && glyphs === 'emoji')
    findings.push(note(`${name} cannot draw emoji`, 'set glyphs.set = "ascii"'));
  return findings;
}

function checkNotifications(terminal: Terminal, settings: Settings): Finding[] {
  const routes = settings['alerts.via'];
  if (routes.length > 0 && !routes.includes('terminal')) return [];
  const [name, known] = [nameOf(terminal), identify(terminal)];
  const alerts = `alerts by terminal (OSC ${known?.osc ?? 9})`;
  if (!known) return routes.length > 0 ? [note(`${name} is not known to show ${alerts}`, OTHER_ROUTE)] : [];
  if (!known.osc) return [note(`${name} cannot show ${alerts}`, OTHER_ROUTE)];
  return [
    known.needs ? note(`${name} shows ${alerts} only with ${known.needs}`) : ok(`${name} can show ${alerts}`),
  ];
}

function nameOf(terminal: Terminal): string {
  const signs = [terminal.type, `TERM=${terminal.term}`].filter(Boolean).join(', ');
  return `${identify(terminal)?.label ?? 'The terminal'} at ${terminal.client} (${signs})`;
}
