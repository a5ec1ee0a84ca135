import { type Flag, flagsOf, type NamedCommand, type Values } from '../command.ts';
import { wordsOf } from '../values.ts';

const quote = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;
const when = (condition: string) => `complete -c paneline -n ${quote(condition)}`;

export function script(commands: NamedCommand[]): string {
  const first = when('__paneline_is');
  return `function __paneline_is --argument-names name
    set -l words (commandline -opc)
    test "$words[2]" = "$name"
end
function __paneline_list
    printf '%s\\n' (commandline -ct | string replace -r '^--[^=]*=' '' | string replace -r '[^,]*$' '')$argv
end
complete -c paneline -f
${first} -l help -s h -d 'Show the help'
${first} -l version -s V -d 'Print the version'
${first} -a help -d 'Show the help'
${commands.flatMap(linesOf).join('\n')}`;
}

function linesOf([name, command]: NamedCommand): string[] {
  const isThis = `__paneline_is ${name}`;
  // Only the first argument has fixed words.
  const wantsArgument = `${isThis}; and not __fish_seen_subcommand_from ${wordsOf(command).join(' ')}`;
  return [
    `${when('__paneline_is; or __paneline_is help')} -a ${name} -d ${quote(command.about ?? '')}`,
    ...Object.entries(flagsOf(command)).map((flag) => `${when(isThis)} ${describeFlag(flag)}`),
    ...(offer(command) ? [`${when(wantsArgument)} ${offer(command)}`] : []),
  ];
}

function describeFlag([name, flag]: [string, Flag]): string {
  const parts = [`-l ${name}`, flag.short && `-s ${flag.short}`, flag.type === 'string' && '-x', offer(flag)];
  return `${parts.filter(Boolean).join(' ')} -d ${quote(flag.about)}`;
}

function offer(values: Values): string {
  const words = wordsOf(values).join(' ');
  if (values.takes === 'files') return '-F';
  return words && `-a ${quote(values.isList ? `(__paneline_list ${words})` : words)}`;
}
