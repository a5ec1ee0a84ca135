import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { appLocation, asShellWord, hasEntry } from '../hooks/wiring/entry.ts';
import { configHome } from '../system/paths.ts';
import { readText } from '../system/read.ts';
import { formatQuote, shellQuote } from '../text/quote.ts';
import type { Target } from './target.ts';

const RUN_SHELL_LINE = /^[ \t]*run-shell [^\n]*\n?/gm;

const OH_MY_TMUX =
  /^\s*(?:source|run|if)\b.*(?:TMUX_CONF_LOCAL|\.tmux\.conf\.local)[\s\S]*_apply_configuration/m;

// Oh my tmux! also runs its local file through sh, all but what stands above this line.
const END_OF_TMUX_PART = /^# EOF\r?$/m;

export function tmuxTarget(path = findConfig()): Target {
  const unwire = (text: string) => text.replace(RUN_SHELL_LINE, (line) => (hasEntry(line) ? '' : line));
  return {
    name: 'tmux',
    path,
    encoding: 'latin1',
    wire(text) {
      const line = Buffer.from(loadLine()).toString('latin1');
      if (text.split('\n').some((each) => each.trim() === line)) return text;
      const rest = unwire(text);
      const lineBreak = rest.includes('\r\n') ? '\r\n' : '\n';
      const end = rest.search(END_OF_TMUX_PART);
      const [above, below] = end < 0 ? [rest, ''] : [rest.slice(0, end), rest.slice(end)];
      const ended = /[^\n]$/.test(above) ? above + lineBreak : above;
      // A backslash would continue the user's last line into ours.
      return `${ended}${/\\\r?\n$/.test(ended) ? lineBreak : ''}${line}${lineBreak}${below}`;
    },
    unwire,
  };
}

// tmux's single quotes work as sh's do. The comment also absorbs the CR of a CRLF file.
function loadLine(): string {
  const job = `echo load | /bin/sh ${asShellWord(appLocation())}/sh/forward tmux 2>/dev/null || true`;
  return `run-shell -b ${shellQuote(formatQuote(job))} # paneline`;
}

function findConfig(): string {
  const usual = join(homedir(), '.tmux.conf');
  const existing = [
    usual,
    join(configHome(), 'tmux/tmux.conf'),
    join(homedir(), '.config/tmux/tmux.conf'),
  ].filter(existsSync);
  // Oh my tmux! keeps its main file in git, and the user's changes beside it.
  const editable = existing.map((path) => (OH_MY_TMUX.test(readText(path) ?? '') ? `${path}.local` : path));
  return editable.find((path) => hasEntry(readText(path) ?? '')) ?? editable[0] ?? usual;
}
