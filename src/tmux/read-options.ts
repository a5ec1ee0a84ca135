import { rmSync } from 'node:fs';
import { BAR_OPTIONS } from '../render/layout.ts';
import type { OptionValues } from '../render/values.ts';
import { type Command, tmux, tmuxOn } from './client.ts';
import { runtimePath } from './server.ts';

const SEPARATOR = 'paneline-next-option';

/** Global options, by name. `first` runs in the same call, so that nothing can change in between. */
export function readOptions(names: string[], ...first: Command[]): OptionValues {
  return parse(names, tmux(...first, ...show(names)));
}

/** The look of a bar that nobody has changed, which differs between versions, asked of a server with no config. */
export function readStockBarOptions(): OptionValues {
  // By a relative path, since the whole one may be longer than a socket's can be.
  const flags = ['-S', 'stock', '-f', '/dev/null'];
  const output = tmuxOn(flags, [['start-server'], ...show(BAR_OPTIONS)], runtimePath());
  rmSync(runtimePath('stock'), { force: true });
  return parse(BAR_OPTIONS, output);
}

function show(names: string[]): Command[] {
  return names.flatMap((name) => [
    ['display-message', '-p', SEPARATOR],
    ['show-options', '-gqv', name],
  ]);
}

function parse(names: string[], output: string): OptionValues {
  const values = `\n${output}`.split(`\n${SEPARATOR}`).slice(1);
  return Object.fromEntries(names.map((name, index) => [name, values[index]?.slice(1) ?? '']));
}
