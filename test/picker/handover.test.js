import { expect, test } from 'vitest';
import { until } from '../support/sandbox.js';
import { ScriptedAgent } from '../support/scripted-agent.js';
import { world } from '../support/world.js';
import { NO_MODEL, openPicker, selected } from './support.js';

/** An agent that writes every byte that it gets to a file. `modes` is what it asks of its terminal. */
async function recordingAgent(w, pane, modes = '') {
  const file = `keys${pane.slice(1)}`;
  w.type(
    pane,
    `clear; stty raw -echo; printf '${modes}dialog'; sh -c 'echo $$ >${file}.pid; exec cat' >${file}`,
  );
  const pid = Number(await until(() => w.read(`${file}.pid`)));
  const agent = Object.assign(new ScriptedAgent(w, pane, w.home), { pid, keys: () => w.read(file) });
  await agent.prompt();
  return agent;
}

async function handedOver(modes) {
  // With no escape time, tmux drops a character whose bytes come in two reads.
  const w = await world({ settings: NO_MODEL, width: 100, tmuxConf: 'set -g escape-time 500' });
  const api = await recordingAgent(w, w.window('api'), modes);
  const other = await recordingAgent(w, w.tmux('split-window', '-dPF', '#{pane_id}', '-t', api.pane, 'sh'));
  await api.ask();
  await w.shows('api', '🔐🔄');
  await openPicker(w);
  w.screen.keys('C-o');
  await expect.poll(w.screen.screen).toMatch(/TYPING INTO main:1 api.*Ctrl-O back[\s\S]*dialog/);
  return { w, api, other };
}

function paste(w, text) {
  w.screen.tmux('load-buffer', w.write('pasted', text));
  w.screen.tmux('paste-buffer', '-p');
}

test.each([
  ['plain', '', '\x1b[A\x1b[D', (text) => text],
  ['application', '\\033[?1h\\033[?2004h', '\x1bOA\x1bOD', (text) => `\x1b[200~${text}\x1b[201~`],
])('keys reach a pane in %s mode exactly', async (_, modes, arrows, asPasted) => {
  const { w, api } = await handedOver(modes);
  let expected = '';
  const arrives = (bytes) => {
    expected += bytes;
    return expect.poll(api.keys).toBe(expected);
  };
  w.screen.keys('Up', 'Left', 'Enter', 'BTab', 'C-c', 'C-j', 'BSpace', 'M-b', 'Escape');
  await arrives(`${arrows}\r\x1b[Z\x03\n\x7f\x1bb\x1b`);
  w.screen.keys('-l', 'Enter -é日本🙂 #{pane_id}; $a');
  await arrives('Enter -é日本🙂 #{pane_id}; $a');
  const long = `-one;\n${'é two; '.repeat(3000)};`;
  paste(w, long);
  await arrives(asPasted(long.replace('\n', '\r')));

  w.screen.keys('y', 'C-o', 'z');
  await expect.poll(w.screen.screen).toContain('Search: z');
  await arrives('y');
});

test('keys reach no other pane, though panes are synchronized, the list reorders and the pane closes', async () => {
  const { w, api, other } = await handedOver();
  w.tmux('set-option', '-w', '-t', api.pane, 'synchronize-panes', 'on', ';', 'copy-mode', '-t', api.pane);
  await other.ask();
  await api.toolsRan();
  await expect.poll(w.screen.screen).toContain('🔄 working');
  w.screen.keys('1');
  await expect.poll(api.keys).toBe('1');
  expect(w.format(api.pane, '#{pane_synchronized}')).toBe('1');

  process.kill(api.pid);
  await expect.poll(w.screen.screen).toContain('The agent has ended');
  w.tmux('kill-pane', '-t', api.pane);
  await expect.poll(w.screen.screen).toContain('HAS CLOSED');
  w.screen.keys('2', 'Enter', 'C-o');
  await expect.poll(() => selected(w.screen)).toBe('api');
  w.screen.keys('C-o', '3');
  await expect.poll(other.keys).toBe('3');
});

test('a paste into a dead pane goes nowhere, and is not part of the next paste', async () => {
  const { w, api, other } = await handedOver();
  w.tmux('set-option', '-g', 'remain-on-exit', 'on');
  for (const pid of [api.pid, w.format(api.pane, '#{pane_pid}')]) process.kill(Number(pid), 'SIGKILL');
  await expect.poll(w.screen.screen).toContain('Your keys go nowhere');
  paste(w, 'lost');
  w.screen.keys('C-o');
  await expect.poll(w.screen.screen).toContain('1/1');
  w.screen.keys('C-o');
  paste(w, 'kept');
  await expect.poll(other.keys).toBe('kept');
  await expect.poll(() => w.tmux('list-buffers')).toBe('');
});

test('a dialog that is higher than the picker is said to be, and the wheel shows its start', async () => {
  const { w, api } = await handedOver();
  w.tmux('resize-pane', '-Z', '-t', api.pane);
  api.print(`\x1b[H${Array.from({ length: 27 }, (_, row) => `row ${row + 1}.`).join('\r\n')}`);
  await expect.poll(w.screen.screen).toMatch(/6 more ↑.*\n.row 7\.[\s\S]*row 27/);
  w.screen.keys('-l', '\x1b[<64;10;9M'.repeat(9));
  await expect.poll(w.screen.screen).toMatch(/6 more ↓.*\n.row 1\./);
  w.screen.keys('y');
  await expect.poll(w.screen.screen).toContain('row 27');
  await expect.poll(api.keys).toBe('y');
});
