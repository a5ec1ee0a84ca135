import { toWords } from '../../ipc/encode.ts';
import type { WordMessage } from '../../ipc/messages.ts';
import { BAR_OPTIONS } from '../../render/layout.ts';
import { type Command, sequence } from '../../tmux/client.ts';
import { both, differs, either, expand, type Format, variable, when } from '../../tmux/format.ts';
import { forwardWords, inBackground } from '../../tmux/jobs.ts';
import type { OwnOption } from '../../tmux/options.ts';
import { own, ownValue } from '../../tmux/options.ts';

// A fixed, high index leaves other people's hooks alone and makes loading twice harmless.
const INDEX = 7301;

/** Changes whenever a bar option does. */
export const BAR_FINGERPRINT = BAR_OPTIONS.map(variable).join('|');

// A change of state sets some twenty options, and comparing the bar after each would hold up the badge. The
// badge's own still compares it, since `setw` sets off no hook. A tmux that does not name the option always does.
const OPTION_NAME = variable('hook_argument_0');
const IS_ROUTINE_OPTION = both(`#{m:@_paneline_*,${OPTION_NAME}}`, differs(OPTION_NAME, own('badge')));

const send = (message: WordMessage): Command => inBackground(forwardWords(toWords(message)));

function hooksFor(): Record<string, Command[]> {
  const arrival = (how: string) =>
    send({ type: 'visit', window: variable('window_id'), session: '#{q:session_id}', how });
  const endJump = ['set-option', '-gu', own('jumped')];
  const signs = when(ownValue('agent_signs'), expand(own('agent_signs')), expand(own('title_signs')));
  const moved = send({ type: 'placesChanged' });
  // A pane that has just left a window is still in its badge.
  const hasAgent = `#{P:${ownValue('agent')}}${ownValue('badge')}`;
  const arrangement = `#{pane_id}-#{window_zoomed_flag}-#{P:#{pane_id}}`;
  const viewChanged = (how: string) =>
    onlyIf(hasAgent, onChange('-gF', 'view', how + arrangement, send({ type: 'visit', how })));
  return {
    'pane-focus-in': [viewChanged('focus')],
    'pane-focus-out': [viewChanged('blur')],
    'window-pane-changed': [onlyIf('#{window_zoomed_flag}', viewChanged('layout'))],
    'window-layout-changed': [viewChanged('layout')],
    // A jump sets off both of these, even within one session. One message is enough, and each costs a process.
    'session-window-changed': [
      ['if-shell', '-F', ownValue('jumped'), sequence([endJump]), sequence([arrival('tab')])],
    ],
    'client-session-changed': [arrival('session'), endJump],
    'client-detached': [send({ type: 'visit', how: 'detach' })],
    'pane-title-changed': [onChange('-pF', 'title', signs, send({ type: 'titleChanged' }))],
    'window-renamed': [onlyIf(hasAgent, moved)],
    'session-renamed': [onlyIf(ownValue('counts'), moved)],
    'window-linked': [onlyIf(either(ownValue('waiting'), hasAgent), moved)],
    'window-unlinked': [onlyIf(ownValue('waiting'), moved)],
    // Themes and reloads rebuild the formats at any time.
    'after-set-option': [
      onlyIf(
        when(IS_ROUTINE_OPTION, '', ownValue('loaded')),
        onChange('-gF', 'bar_seen', BAR_FINGERPRINT, send({ type: 'barOptionsChanged' })),
      ),
    ],
  };
}

export function installHooks(): Command[] {
  return Object.entries(hooksFor()).map(([name, commands]) => [
    'set-hook',
    '-g',
    `${name}[${INDEX}]`,
    sequence(commands),
  ]);
}

export function removeHooks(): Command[] {
  return Object.keys(hooksFor()).map((name) => ['set-hook', '-gu', `${name}[${INDEX}]`]);
}

function onlyIf(condition: Format, ...commands: Command[]): Command {
  return ['if-shell', '-F', condition, sequence(commands)];
}

/** Runs `command` when `value` differs from the last time, which the option `memory` holds. */
function onChange(flags: string, memory: OwnOption, value: Format, command: Command): Command {
  return onlyIf(differs(value, ownValue(memory)), ['set-option', flags, own(memory), value], command);
}
