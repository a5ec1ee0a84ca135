import type { ScreenRules, Story } from '../../signals/rules.ts';

const SPINNER = /^ ?[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏] (.*)/m;
/** The mark before a prompt, a reply, a finished call, and a call that failed. */
const ENTRY = /^ ?([❯*x]) (.*)/;
const CALL = /^(\w+)\((.*?)\)?$/;
/** A reply has the same mark as a call, and can start with `fix(auth)` or `get_user() is` too. */
const FINISHED_CALL = /^(?:\w+_\w+|editor|skills)\((?:.*\)|[^)\n]*)(?:\n|$)|^\w+\(.*\n(?:.+\n)*⎿/;
/** Only its colour is sure to tell an error from a reply. But an error that starts in lower case is no sentence. */
const ERROR = /^Error: (?![a-z]+ [\s\S]*[.?!]\s*$)/;

export const screen: ScreenRules = {
  busy: SPINNER,
  permission:
    /^ ?Cline needs permission\n(?:.*\n)*?(?<detail>.*)\n.*\[y\] Approve +\[n\] Deny(?:\n.*){0,4}$(?![\s\S])/m,
  question: /^ ?Cline is asking a question\n(?<detail>.*)(?![\s\S]*─{8})/m,
  tell(lines, title): Story {
    // Its conversation ends at the input box, and has a scroll bar beside it.
    const box = lines.findLastIndex((line, row) => line.startsWith('─') && lines[row + 1]?.startsWith('❯'));
    const conversation = lines
      .slice(0, box < 0 ? undefined : box)
      .map((line) => line.replace(/\s*[█▀▄]$/, ''));
    const [, tool, argument] = conversation.join('\n').match(SPINNER)?.[1]?.match(CALL) ?? [];
    const tokens = lines
      .slice(-4)
      .join()
      .match(/ \(([\d,]+)\) /)?.[1];
    return {
      prompt: title.match(/^> (.+)/)?.[1],
      step:
        tool && (tool === 'run_commands' ? `Run ${argument}` : `${tool.replaceAll('_', ' ')} ${argument}`),
      tokens: Number(tokens?.replaceAll(',', '')) || undefined,
      ending: endingOf(conversation),
    };
  },
};

// After Esc the last entry is the prompt or a call. A long reply has pushed its own mark off the screen.
function endingOf(conversation: string[]): Story['ending'] {
  const start = conversation.findLastIndex((line) => ENTRY.test(line));
  const [, mark = '*', first = ''] = conversation[start]?.match(ENTRY) ?? [];
  const text = [first, ...conversation.slice(start + 1).map((line) => line.trim())].join('\n');
  if (mark !== '*' || FINISHED_CALL.test(text)) return undefined;
  return ERROR.test(text) ? { error: text.replace(ERROR, '') } : { reply: text };
}
