import { BAR_OPTIONS } from '../../render/layout.ts';
import { type Command, sequence } from '../../tmux/client.ts';
import { both, differs, either, expand, type Format, matches, variable, when } from '../../tmux/format.ts';
import { notice } from '../../tmux/jobs.ts';
import { own, ownValue } from '../../tmux/options.ts';

// A fixed, high index leaves other people's hooks alone and makes loading twice harmless.
const INDEX = 7301;

/** Changes whenever an option of the bar's look does. */
export const BAR_FINGERPRINT = BAR_OPTIONS.map(variable).join('|');

// macOS names a process after the file that a link leads to, and Claude Code's installer names that by version.
const VERSION_NUMBER = '[0-9]+[.][0-9]+[.][0-9]';

/** Commands that may be an agent, or the interpreter of one. */
export function programPattern(names: string[]): string {
  return `^(${['node', 'bun', 'npm', VERSION_NUMBER, ...names.map((name) => name.replace(/\W/g, '.'))].join('|')})`;
}

function hooksFor(programs: string): Record<string, Command[]> {
  const window = when('session_attached', variable('window_id'), '-');
  const arrival = (how: string) => [notice(`visit ${window} ${how}`), ['set-option', '-gu', own('jumped')]];
  const command = variable('pane_current_command');
  const signs = `${expand(own('title_signs'))}${when(matches(programs, command), command)}`;
  const hasWaiting = `#{P:${ownValue('waits')}}`;
  const moved = notice('moved');
  return {
    'session-window-changed': arrival(when(own('jumped'), 'jump', 'tab')),
    'client-session-changed': arrival('session'),
    'client-detached': [notice('visit - detach')],
    'pane-title-changed': [onChange('-pF', 'title', signs, notice('title'))],
    'window-renamed': [onlyIf(either(hasWaiting, matches(programs, command)), moved)],
    'session-renamed': [onlyIf(ownValue('waiting'), moved)],
    'window-linked': [onlyIf(ownValue('waiting'), moved)],
    'window-layout-changed': [onlyIf(both(ownValue('waiting'), hasWaiting), moved)],
    // Themes and reloads rebuild the formats at any time.
    'after-set-option': [
      onlyIf(ownValue('loaded'), onChange('-gF', 'look', BAR_FINGERPRINT, notice('restyled'))),
    ],
  };
}

export function installHooks(programs: string): Command[] {
  return Object.entries(hooksFor(programs)).map(([name, commands]) => [
    'set-hook',
    '-g',
    `${name}[${INDEX}]`,
    sequence(commands),
  ]);
}

export function removeHooks(): Command[] {
  return Object.keys(hooksFor('')).map((name) => ['set-hook', '-gu', `${name}[${INDEX}]`]);
}

function onlyIf(condition: Format, ...commands: Command[]): Command {
  return ['if-shell', '-F', condition, sequence(commands)];
}

function onChange(flags: string, memory: string, value: Format, command: Command): Command {
  return onlyIf(differs(value, ownValue(memory)), ['set-option', flags, own(memory), value], command);
}
