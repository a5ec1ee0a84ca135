import { shellQuote } from '../../text/quote.ts';
import { type Flag, flagsOf, type NamedCommand, type Values } from '../command.ts';
import { wordsOf } from '../values.ts';

/** It works both when it is sourced and as a file named _paneline in fpath. */
export function script(commands: NamedCommand[]): string {
  const described = commands.map(([name, { about }]) => shellQuote(`${name}:${about}`));
  return `#compdef paneline
_paneline() {
  local -a subcommands=(
    ${described.join('\n    ')}
    'help:Show the help'
  )
  if ((CURRENT == 2)); then
    if [[ $PREFIX == -* ]]; then compadd -- --help --version; else _describe command subcommands; fi
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
    help) ((CURRENT == 2)) && _describe command subcommands ;;
${commands.map(caseOf).join('\n')}
  esac
}
if [[ $funcstack[1] == _paneline ]]; then _paneline "$@"; else compdef _paneline paneline; fi`;
}

function caseOf([name, command]: NamedCommand): string {
  const flags = Object.entries(flagsOf(command)).flatMap(specsOf);
  const specs = command.args ? [...flags, `1:argument:${actionOf(command)}`] : flags;
  return `    ${name}) _arguments ${specs.map(shellQuote).join(' ')} ;;`;
}

function specsOf([name, flag]: [string, Flag]): string[] {
  const about = `[${flag.about.replace(/[[\]:\\]/g, '\\$&')}]`;
  if (flag.type === 'string') return [`--${name}=${about}:${name}:${actionOf(flag)}`];
  return [`--${name}${about}`, ...(flag.short ? [`-${flag.short}${about}`] : [])];
}

function actionOf(values: Values): string {
  const words = wordsOf(values).join(' ');
  if (values.takes === 'files') return '_files';
  if (!words) return ' ';
  return values.isList ? `_values -s , word ${words}` : `(${words})`;
}
