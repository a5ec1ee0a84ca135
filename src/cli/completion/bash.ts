import { flagsOf, type NamedCommand, type Values } from '../command.ts';
import { wordsOf } from '../values.ts';

/** It needs neither the bash-completion package nor a newer bash than the 3.2 of macOS. */
export function script(commands: NamedCommand[]): string {
  const names = commands.map(([name]) => name);
  return `_paneline() {
  local word=\${COMP_WORDS[COMP_CWORD]} before=\${COMP_WORDS[COMP_CWORD - 1]} words= flags= listed=
  # bash makes three words of --flag=value.
  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=\${COMP_WORDS[COMP_CWORD - 2]}; fi
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    words='${names.join(' ')} help' flags='--help --version'
  else
    case "\${COMP_WORDS[1]} $before" in
      'help help') words='${names.join(' ')}' ;;
${commands.flatMap(casesOf).join('\n')}
    esac
  fi
  if [[ $word == -* || -z $words ]]; then words=$flags; fi
  COMPREPLY=($(compgen -P "$listed" -W "$words" -- "\${word#"$listed"}"))
}
_paneline_files() {
  local IFS=$'\\n'
  compopt -o filenames 2>/dev/null
  COMPREPLY=($(compgen -f -- "$1"))
}
complete -F _paneline paneline`;
}

function casesOf([name, command]: NamedCommand): string[] {
  const flags = Object.entries(flagsOf(command));
  const all = `flags='${flags.map(([flag]) => `--${flag}`).join(' ')}'`;
  const argument = wordsOf(command).join('|');
  return [
    ...flags.flatMap(([flag, values]) =>
      values.type === 'string' ? `'${name} --${flag}') ${offer(values)}` : [],
    ),
    // Only the first argument has fixed words.
    `'${name} '*) ${all}; ${argument && `[[ " \${COMP_WORDS[*]:2:COMP_CWORD-2} " =~ \\ (${argument})\\  ]] || `}${offer(command)}`,
  ].map((line) => `      ${line} ;;`);
}

function offer(values: Values): string {
  if (values.takes === 'files') return '[[ $word == -* ]] || { _paneline_files "$word"; return; }';
  return `words='${wordsOf(values).join(' ')}'${values.isList ? ` listed=\${word%"\${word##*,}"}` : ''}`;
}
