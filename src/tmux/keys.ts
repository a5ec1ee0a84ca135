import { type Command, sequence, tryTmux } from './client.ts';
import { expand, replace, variable } from './format.ts';
import { inBackground, pickerPopup, runPaneline } from './jobs.ts';
import { CLICK_RANGE, own } from './options.ts';

const ACTIONS = ['next', 'pick'] as const;
type Action = (typeof ACTIONS)[number];

// tmux binds the press of the button, for tabs, and leaves its release free.
const CLICK = 'MouseUp1Status';

/** tmux's own bindings for its lists, which get badges and goals. */
const TREES = [
  { key: 's', command: ['choose-tree', '-Zs'], note: 'Choose a session from a list' },
  { key: 'w', command: ['choose-tree', '-Zw'], note: 'Choose a window from a list' },
];

/** For each action, the keys that it may take, the best first. */
export type KeyChoices = Record<`keys.${Action}`, string[]>;

interface Binding {
  table: string;
  key: string;
  command: string;
  /** Set when the binding is paneline's. */
  action?: Action;
}

export function listBindings(): Binding[] {
  return (tryTmux(['list-keys']) ?? '').split('\n').flatMap((line) => {
    const [, table, key, command = ''] =
      line.match(/^bind-key +(?:-r +)?-T (prefix|root) +\\?(\S+) +(.*)/) ?? [];
    const action = ACTIONS.find((name) =>
      new RegExp(`(?:_paneline_sh|TMUX_PANE).*/launch\\W* ${name}\\b`).test(command),
    );
    return table && key ? [{ table, key, command, action }] : [];
  });
}

/** The prefix key for each action, where one is free. */
export function chooseKeys(bindings: Binding[], choices: KeyChoices): Partial<Record<Action, string>> {
  const taken = bindings.filter(({ table, action }) => table === 'prefix' && !action).map(({ key }) => key);
  const next = choices['keys.next'].find((key) => !taken.includes(key));
  return { next, pick: choices['keys.pick'].find((key) => key !== next && !taken.includes(key)) };
}

export function unbindKeys(bindings: Binding[]): Command[] {
  const trees = TREES.filter(({ key }) => commandOf(bindings, key).includes(own('tree')));
  return [
    ...bindings.filter(({ action }) => action).map(({ table, key }) => ['unbind-key', '-T', table, key]),
    ...trees.map(({ key, command, note }) => ['bind-key', '-N', note, key, ...command]),
  ];
}

function commandOf(bindings: Binding[], prefixKey: string): string {
  return bindings.find(({ table, key }) => table === 'prefix' && key === prefixKey)?.command ?? '';
}

export function bindKeys(choices: KeyChoices, scripts: string, clickable: boolean): Command[] {
  const bindings = listBindings();
  const keys = chooseKeys(bindings, choices);
  const next = (flags = '') => inBackground(runPaneline(`next --client #{q:client_name} ${flags}`));
  const range = variable('mouse_status_range');
  const onClick = [
    'if-shell',
    '-F',
    `#{m:${CLICK_RANGE}*,${range}}`,
    sequence([next(`--to ${replace(CLICK_RANGE, '', range)}`)]),
  ];
  const commands = unbindKeys(bindings);
  const bind = (table: string, key: string, note: string, command: Command) =>
    commands.push(['bind-key', '-T', table, '-N', note, key, sequence([command])]);

  if (keys.next) bind('prefix', keys.next, 'Go to the agent that needs you', next());
  if (keys.pick) bind('prefix', keys.pick, 'Choose an agent', pickerPopup(scripts));
  for (const { key, command, note } of TREES) {
    const bound = commandOf(bindings, key);
    if (bound === command.join(' ') || bound.includes(own('tree')))
      bind('prefix', key, note, [...command, '-F', expand(own('tree'))]);
  }
  if (clickable && !bindings.some(({ key, action }) => key === CLICK && !action)) {
    bind('root', CLICK, 'Go to the agent named in the bar', onClick);
  }
  return commands;
}

export function boundKeys(): Partial<Record<Action, string>> {
  return Object.fromEntries(
    listBindings().flatMap(({ table, key, action }) => (table === 'prefix' && action ? [[action, key]] : [])),
  );
}

export function describeKeys(keys: Partial<Record<Action, string>>): string {
  return ACTIONS.map((action) =>
    keys[action] ? `prefix ${keys[action]} for ${action}` : `none for ${action}`,
  ).join(', ');
}
