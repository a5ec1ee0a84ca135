import { glyphOf } from '../render/glyphs.ts';
import { loadSettings } from '../settings/load.ts';
import type { Settings } from '../settings/table.ts';
import { isLoaded } from '../setup/servers.ts';
import { STATES, type State } from '../state/states.ts';
import { boundKeys, chooseKeys } from '../tmux/keys.ts';
import { type CliCommand, type Flag, flagsOf } from './command.ts';
import { publicCommands } from './table.ts';
import { wordsOf } from './values.ts';

const MEANINGS: Record<State, string> = {
  permission: 'A tool waits for your approval',
  question: 'The agent asks you something',
  plan: 'A plan waits for your approval',
  error: 'The turn failed, or a check of its pull request did',
  done: 'The turn has ended, and you have not looked yet',
  working: 'A turn is running',
  background: 'The turn has ended, and work that it started goes on',
  loop: 'The turn has ended, and the agent will wake itself',
  idle: 'There is nothing to report',
};

export function generalHelp(): string {
  const { settings } = loadSettings();
  return [
    'paneline shows which coding agent in tmux needs you, and what each one is doing.',
    '',
    'Usage: paneline COMMAND [FLAGS]',
    '',
    ...columns(publicCommands().map(([name, { about = '' }]) => [name, about])),
    '',
    'Flags:',
    ...columns([
      ['-h, --help', "Show this help, or after a command, that command's flags"],
      ['-V, --version', 'Print the version'],
      ...shortFlags(),
    ]),
    '',
    'States, most urgent first:',
    ...columns(STATES.map((state) => [state, `${glyphOf(state, settings) || '  '} ${MEANINGS[state]}`])),
    '',
    ...keysHelp(settings),
    '',
    'Example: paneline setup',
  ].join('\n');
}

function shortFlags(): Row[] {
  const users = new Map<string, string[]>();
  for (const [name, { flags = {} }] of publicCommands())
    for (const [long, { short }] of Object.entries(flags)) {
      const flag = `-${short}, --${long}`;
      if (short) users.set(flag, [...(users.get(flag) ?? []), name]);
    }
  return [...users].map(([flag, names]) => [flag, `For ${names.join(', ')}`]);
}

function keysHelp(settings: Settings): string[] {
  const areBound = process.env.TMUX && isLoaded();
  const { next, pick } = areBound ? boundKeys() : chooseKeys([], settings);
  const named = (key: string | undefined) => (key ? `prefix ${key}` : 'no key');
  return [
    `Keys in tmux${areBound ? '' : ', where they are free'} (the prefix is Ctrl-B by default):`,
    ...columns([
      [named(next), 'Go to the agent that most needs you'],
      [named(pick), 'Open the picker, which shows its own keys'],
    ]),
  ];
}

export function commandHelp(name: string, command: CliCommand): string {
  const { usage, about, example } = command;
  const words = wordsOf(command).filter((word) => !usage.includes(word));
  const parts = [
    `Usage: paneline ${name} ${usage}`.trim(),
    about && `${about}.`,
    words.length > 0 && `${usage.split(' ')[0]} is one of: ${words.join(', ')}`,
    columns(Object.entries(flagsOf(command)).flatMap(flagRows)).join('\n'),
    example && `Example: ${example}`,
  ];
  return parts.filter(Boolean).join('\n\n');
}

type Row = [name: string, about: string];

function flagRows([name, flag]: [string, Flag]): Row[] {
  const words = wordsOf(flag).join(', ');
  const row: Row = [`${flag.short ? `-${flag.short},` : '   '} --${name}`, flag.about];
  return words ? [row, ['', `(${words})`]] : [row];
}

function columns(rows: Row[]): string[] {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, about]) => `  ${name.padEnd(width)}  ${about}`);
}
