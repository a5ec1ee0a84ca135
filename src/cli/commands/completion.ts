import type { NamedCommand } from '../command.ts';
import { script as bash } from '../completion/bash.ts';
import { script as fish } from '../completion/fish.ts';
import { script as zsh } from '../completion/zsh.ts';
import { type Input, UsageError } from '../input.ts';
import { print } from '../print.ts';

const SCRIPTS = new Map(Object.entries({ bash, zsh, fish }));

export function run({ args: [shell = ''] }: Input, commands: NamedCommand[]): void {
  const script = SCRIPTS.get(shell);
  if (!script) throw new UsageError(`expected one of ${[...SCRIPTS.keys()].join(', ')}, not "${shell}"`);
  print(script(commands));
}
