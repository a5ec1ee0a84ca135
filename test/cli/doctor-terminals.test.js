import { expect, onTestFinished, test } from 'vitest';
import { world } from '../support/world.js';

const OFFLINE = '[summary]\nbackend = "none"\n[github]\nenabled = false';
const start = (alerts = '', options = {}) =>
  world({ settings: `${OFFLINE}\n[alerts]\n${alerts}`, ...options });

// A terminal that answers tmux's question for its name with the first argument, or not at all.
const TERMINAL = `
import os, pty, sys
name = sys.argv[1].encode()
pid, fd = pty.fork()
if pid == 0: os.execvp('tmux', ['tmux', *sys.argv[2:]])
while data := os.read(fd, 65536):
    if name and b'\\x1b[>q' in data: os.write(fd, b'\\x1bP>|' + name + b'\\x1b\\\\')
`;

function attach(w, { name = '', flags = [], env }) {
  const child = w.run('python3', ['-c', TERMINAL, name, ...flags, '-S', w.socket, 'attach'], { env });
  onTestFinished(() => child.kill());
}

test('doctor names each attached terminal that cannot show the bar or an alert', async () => {
  const w = await start('via = ["terminal"]');
  attach(w, { env: { TERM: 'linux', LC_ALL: 'C' } });
  attach(w, { flags: ['-CC'] });
  attach(w, { name: 'iTerm2 3.5.0' });
  attach(w, { name: 'Alacritty 0.16' });
  attach(w, {});
  const doctor = async () => (await w.paneline('doctor')).stdout;
  for (const words of [
    /is attached in control mode/,
    /iTerm2 at .* can show alerts/,
    /Alacritty at .* cannot show alerts by terminal \(OSC 9\)/,
    /Linux console at .* not attached as UTF-8/,
    /TERM=xterm-256color\) is not known to show/,
    /focus-events is off/,
  ])
    await expect.poll(doctor).toMatch(words);
  w.tmux('set', '-g', 'focus-events', 'on');
  w.configure(`${OFFLINE}\n[alerts]\nvia = ["bell"]`);
  expect(await w.paneline('doctor')).toMatchObject({
    exitCode: 0,
    stdout: expect.not.stringMatching(/focus-events|OSC 9/),
  });
});

test('doctor --live sends a test alert by every route', async () => {
  const w = await start(
    'via = ["terminal", "bell", "desktop", "command", "picker"]\ncommand = "cat >~/alert"',
  );
  w.screen.tmux('pipe-pane', 'cat >>~/terminal');
  for (const name of ['notify-send', 'osascript']) w.script(name, 'echo "$@" >"$HOME/desktop"');
  const { exitCode, stdout } = await w.paneline('doctor', '--live');
  expect([exitCode, stdout.match(/test alert by \w+ was sent/g).length]).toEqual([0, 5]);
  expect(JSON.parse(w.read('alert'))).toMatchObject({ goal: 'A test alert', pr: null });
  expect(w.read('desktop')).toContain('A test alert');
  await expect.poll(() => w.read('terminal')).toContain('\x1b]9;paneline in doctor: done — A test alert');
  await expect.poll(w.screen.screen).toContain('┌');
});

test('doctor --live says when alerts are off, when one fails and when nobody is attached', async () => {
  const w = await start();
  expect((await w.paneline('doctor', '--live')).stdout).toContain('Alerts are off');
  w.configure(`${OFFLINE}\n[alerts]\nvia = ["command", "bell"]\ncommand = "exit 3"`);
  w.tmux('detach-client', '-s', 'main');
  await expect.poll(() => w.tmux('list-clients')).toBe('');
  expect(await w.paneline('doctor', '--live')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/command ended with exit status 3[\s\S]*no terminal is attached/),
  });
});
