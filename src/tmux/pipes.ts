import { isRunning } from '../system/process/running.ts';
import { type Command, tryTmux } from './client.ts';
import { own, ownValue } from './options.ts';

/** Whose pipe-pane each pane has, of those that have one. A pipe that the user opened since has ended our reader. */
export function listPipes(): Map<string, 'ours' | 'theirs'> {
  const text = tryTmux(['list-panes', '-a', '-F', `#{pane_id} #{pane_pipe} ${ownValue('watcher')}`]) ?? '';
  const piped = [...text.matchAll(/^(%\d+) 1 (\d*)/gm)];
  return new Map(piped.map(([, id = '', reader]) => [id, isRunning(Number(reader)) ? 'ours' : 'theirs']));
}

export function closePipe(pane: string): Command[] {
  return [
    ['pipe-pane', '-t', pane],
    ['set-option', '-pu', '-t', pane, own('watcher')],
  ];
}
