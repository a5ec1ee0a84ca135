import { expect, test } from 'vitest';
import { GRAMMAR as claude } from '../../src/hooks/claude/command-line.ts';
import { GRAMMAR as codex, isSharedDaemon } from '../../src/hooks/codex/command-line.ts';
import { flagsOf } from '../../src/hooks/command-line.ts';
import { subcommandOf } from '../../src/hooks/opencode/command-line.ts';

const split = (args) => args.join(' ').split(' ');
const names = (args, isSplit) =>
  flagsOf(args, /codex/.test(args.join()) ? codex : claude, isSplit).map(({ name }) => name);

test.each([
  [['claude', 'why does clone --bare fail'], []],
  [
    ['claude', '--model', 'opus', '-c', 'why does clone --bare fail'],
    ['--model', '-c'],
  ],
  [['claude', 'fix the bug', '--bare'], ['--bare']],
  [['claude', 'why does clone --bare fail', '--setting-sources=user'], ['--setting-sources']],
  [
    ['claude', '--append-system-prompt', 'be very brief', '--bare', 'fix it'],
    ['--append-system-prompt', '--bare'],
  ],
  [['claude', 'fix it', '--settings', '{"a": "b c"}'], ['--settings']],
  [
    ['claude', '--future', 'x', '--bare', 'fix it'],
    ['--future', '--bare'],
  ],
  [['claude', '--append-system-prompt', '--bare'], ['--append-system-prompt']],
  [['claude', '--', '--bare'], []],
  [['/my tools/claude', '--bare', 'fix it'], ['--bare']],
  [
    ['/versions/2.1.358', '--bare', '--add-dir', '/x/claude'],
    ['--bare', '--add-dir'],
  ],
  [['node', '--no-warnings', '/lib/codex.js', '-pwork', 'fix it'], ['-p']],
  [['codex', 'use mkdir -p to make it'], []],
  [['codex', 'resume', 'abc', '-p', 'work', 'go on'], ['-p']],
  [
    ['codex', '-C', '/my work/shop', '--oss', 'fix it'],
    ['-C', '--oss'],
  ],
])('%j has the flags %j, whole or split at spaces', (args, flags) => {
  expect(names([...args, ''], false)).toEqual(flags);
  expect(names(split(args), true)).toEqual(flags);
});

test.each([['--bare is broken'], ['-p means what?'], ['why use --bare']])(
  'the whole argument %j is no flag',
  (prompt) => {
    expect(names(['claude', prompt], false)).toEqual([]);
  },
);

test.each([
  [['/bin/codex', 'app-server', '--listen', 'unix://', '--managed-daemon'], true],
  [['node', '/bin/codex', '-c', 'a=b', 'app-server'], true],
  [['codex', 'app-server', 'daemon', 'pid-update-loop'], true],
  [['codex', '-C', 'app-server'], false],
  [['codex', '-C', 'my app-server'], false],
  [['codex', 'restart app-server'], false],
  [['codex', 'app-server is down'], false],
])('%j is the Codex daemon: %s', (args, isDaemon) => {
  expect(isSharedDaemon([...args, ''])).toBe(isDaemon);
  expect(isSharedDaemon(split(args))).toBe(isDaemon);
});

test.each([
  [['opencode', 'attach', 'http://localhost:1'], 'attach'],
  [['opencode', '--print-logs', '--log-level', 'INFO', 'serve'], 'serve'],
  [['opencode', '--prompt', 'please attach it'], undefined],
  [['opencode', '--agent', 'web'], undefined],
])('%j has the OpenCode subcommand %s', (args, command) => {
  expect(subcommandOf('opencode', args)).toBe(command);
  expect(subcommandOf('opencode', split(args))).toBe(command);
});
