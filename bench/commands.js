// The commands that start Node.
import { spawn } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { CLI, Sandbox, until } from '../test/support/sandbox.js';
import { BARE, median, repeat, tap, timeProcess } from './tools.js';
import { turnOf } from './transcript.js';

/** Each figure comes with that of a bare Node start, taken in turns with it and in the same way. */
async function paired(measure, args) {
  const bare = [];
  const value = await repeat(async () => {
    bare.push(await measure([BARE]));
    return measure([CLI, ...args]);
  });
  return [value, median(bare)];
}

const timed = (env, ...args) => paired((words) => timeProcess(process.execPath, words, env), args);

export async function commandFigures({ box, agents }) {
  const env = { ...box.env, ...box.paneEnv(agents[0].pane) };
  for (const agent of agents.slice(0, 3)) await agent.ask();
  return {
    render: await timed(env, 'render', '--line', '2', '--width', '160'),
    status: await timed(env, 'status'),
    'status --json': await timed(env, 'status', '--json'),
    next: await timed(env, 'next'),
    'pick, to its first frame': await firstFrame(box, env),
  };
}

/** From a key's arrival in the picker's terminal to the picker's drawing of it. The tmux around it is included. */
export async function pickerKeyFigures({ box, agents }) {
  const { TMUX } = box.paneEnv(agents[0].pane);
  const terminal = box.terminal(`TMUX=${TMUX} paneline pick`, 200, 50);
  const wire = await tap(box, terminal);
  await until(() => terminal.screen().includes('Screen'));
  // A client that stays, since starting one for each key would cost as much as the redraw.
  const keyboard = spawn('tmux', ['-S', terminal.socket, '-C', 'attach', '-f', 'no-output,ignore-size'], {
    env: box.env,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const press = async (key, sign) => {
    await setTimeout(70);
    const [drawn, pressedAt] = [wire.next(sign), performance.now()];
    keyboard.stdin.write(`send-keys ${key}\n`);
    return (await drawn) - pressedAt;
  };
  // Every agent matches this at each letter, which is the most work for the search.
  const typing = [...'migration', ...Array(9).fill('BSpace')];
  const figures = {
    'a key that moves': await repeat((run) => press(run % 2 ? 'Up' : 'Down', '> ')),
    'a key that searches': await repeat((run) => press(typing[run % typing.length], 'Search')),
  };
  keyboard.stdin.end();
  terminal.keys('C-c');
  return figures;
}

async function firstFrame(box, env) {
  const terminal = box.terminal(
    `TMUX=${env.TMUX} sh -c 'trap : INT; while :; do read -r words && node $words; done'`,
    80,
    24,
  );
  const wire = await tap(box, terminal);
  const measure = async (words) => {
    // A picker that has not closed yet would take the next line for keys.
    await until(() => terminal.tmux('display-message', '-p', '#{alternate_on}') === '0');
    await setTimeout(100);
    // From the echo of the line that starts it.
    const [echoed, drawn] = [wire.next('\n'), wire.next('Enter go')];
    const typed = box.run('tmux', ['-S', terminal.socket, 'send-keys', words.join(' '), 'Enter']);
    const milliseconds = (await drawn) - (await echoed);
    await typed;
    terminal.keys('C-c');
    return milliseconds;
  };
  return paired(measure, ['pick']);
}

export async function transcriptFigures() {
  const box = new Sandbox({ socketName: 'default' });
  const megabyte = Array.from({ length: 15 }, (_, index) => turnOf(index)).join('');
  const figures = {};
  for (const [name, megabytes] of [
    ['1 MB', 1],
    ['100 MB', 100],
    ['1 GB', 1000],
  ]) {
    const path = box.write('transcript.jsonl', '');
    for (let written = 0; written < megabytes * 1e6; written += megabyte.length)
      appendFileSync(path, megabyte);
    await box.run('sync', [path]);
    figures[name] = await timed(box.env, 'summarize', '--dry-run', path);
    rmSync(path);
  }
  await box.close();
  return figures;
}
