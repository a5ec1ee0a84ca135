// Shell commands for tmux to run. They find paneline through options that sh/forward sets, which spares
// its path a trip through three kinds of quoting.

import { shellQuote } from '../text/quote.ts';
import { type Command, sequence } from './client.ts';
import { own } from './options.ts';

const WITH_PATH = `PATH=#{q:${own('path')}}`;
const SCRIPTS = `#{q:${own('sh')}}`;

/** For the user's own commands, which the server's PATH may be too bare for. */
export const APPEND_PATH = `export PATH="$PATH":#{q:${own('path')}}`;

export function runPaneline(args: string): string {
  return `${WITH_PATH} /bin/sh ${SCRIPTS}/launch ${args}`;
}

/** Sends the service a message, given as `toWords` writes it. */
export function forwardWords(words: string): string {
  return `echo ${words} | ${WITH_PATH} /bin/sh ${SCRIPTS}/forward tmux`;
}

/** A popup's command is not a format, so here the path is spelled out. */
export function pickerPopup(scripts: string, client?: string): Command {
  const picker = [
    '/usr/bin/env',
    '-u',
    'TMUX_PANE',
    `PATH=${process.env.PATH}`,
    '/bin/sh',
    `${scripts}/launch`,
    'pick',
  ];
  const size = ['-w', '100%', '-h', '85%'];
  return [
    'display-popup',
    ...(client ? ['-c', client] : []),
    '-E',
    ...size,
    picker.map(shellQuote).join(' '),
  ];
}

/** Opens the pane's pipe to the reader of escape sequences, unless it has one. tmux gives a pipe's command no TMUX. */
export function watchWhileRunning(pane: string, pid: number): Command {
  const reader = runPaneline(`watch-pipe #{pane_id} #{q:socket_path},#{pid},0 ${pid}`);
  return ['if-shell', '-F', '-t', pane, '#{pane_pipe}', '', sequence([['pipe-pane', '-t', pane, reader]])];
}

// tmux prints a job's output or failure over the user's pane.
export function inBackground(job: string): Command {
  return ['run-shell', '-b', `{ ${job}; } >/dev/null 2>&1 || true`];
}
