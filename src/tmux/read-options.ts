import { rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Command, tmux, tmuxOn, tryTmux } from './client.ts';
import type { OptionValues, OwnOption } from './options.ts';
import { own } from './options.ts';

const SEPARATOR = 'paneline-next-option';

/** Global options, by name. `first` runs in the same call, so that nothing can change in between. */
export function readOptions(names: string[], ...first: Command[]): OptionValues {
  return parse(names, tmux(...first, ...show(names)));
}

/** The options' defaults, which differ between versions. A server with no config is started on `socket` to ask. */
export function readDefaultOptions(names: string[], socket: string): OptionValues {
  // By a relative path, since the whole one may be longer than a socket's can be.
  const flags = ['-S', basename(socket), '-f', '/dev/null'];
  const output = tmuxOn(flags, [['start-server'], ...show(names)], dirname(socket));
  rmSync(socket, { force: true });
  return parse(names, output);
}

export function readOwnOption(name: OwnOption): string | undefined {
  return tryTmux(['show-options', '-gqv', own(name)]);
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
