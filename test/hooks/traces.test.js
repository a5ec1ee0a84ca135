import { describe, expect, test } from 'vitest';
import { claude } from '../../src/hooks/claude/index.ts';
import { playTrace as play } from './play-trace.js';

const CLAUDE = {
  plain: 'working done',
  tools: 'working done',
  'tool-failure': 'working done',
  'api-429': 'working error',
  'permission-approved': 'working permission working done',
  'permission-hook-allowed': 'working permission working done',
  'permission-parallel': 'working permission working permission working done',
  'permission-denied': 'working permission idle',
  'permission-denied-feedback': 'working permission working done',
  'permission-esc': 'working permission idle',
  'question-answered': 'working question working done',
  'question-cancelled': 'working question idle',
  elicitation: 'working question working done',
  'plan-approved': 'working plan working done',
  'plan-rejected': 'working plan idle',
  'ctrl-c': 'working idle',
  'esc-before-output': 'working idle',
  'esc-retry': 'working idle',
  'esc-streaming': 'working idle',
  'esc-tool': 'working idle',
  'esc-with-background': 'working background working done',
  'background-shell': 'working background working done',
  'background-shell-killed': 'working background idle',
  'subagent-foreground': 'working done',
  'subagent-background': 'working background working done',
  'subagent-killed': 'working background working done',
  'subagent-api-error': 'working background working done',
  'subagent-permission': 'working background permission background working done',
  'subagent-permission-then-stop': 'working permission background working done',
  'loop-cron': 'working loop working loop working done',
  'loop-slash': 'working loop idle',
  'loop-wakeup': 'working loop working done',
  'loop-wakeup-esc': 'working loop idle working done',
  'prompt-queued': 'working done working done',
  'prompt-suggestion': 'working done working done working done',
  'prompt-blocked': 'working idle',
  'stop-blocked': 'working done',
  compact: 'working done working done working done',
  'compact-auto': 'working done working done working done',
  rename: 'working done working done',
  'input-kinds': 'working done working done working done working done',
};

// Where only the session file knows.
const WITHOUT_SESSION_FILE = {
  ...CLAUDE,
  'esc-before-output': 'working',
  'esc-retry': 'working',
  'stop-blocked': 'working done working done',
  compact: 'working done working done',
  'input-kinds': 'working done working done working done',
};

const wired = claude.hooks.events.map(({ event }) => event);
const asWired = ({ hook }) => !hook || wired.includes(hook.hook_event_name);

describe('Claude Code', () => {
  test.each(Object.entries(CLAUDE))('%s, with the hooks that setup adds: %s', (name, states) => {
    expect(play('claude', name, asWired)).toBe(states);
  });

  test.each(Object.entries(CLAUDE))('%s, with every hook: %s', (name, states) => {
    expect(play('claude', name)).toBe(states);
  });

  test.each(Object.entries(WITHOUT_SESSION_FILE))('%s, with no session file: %s', (name, states) => {
    expect(play('claude', name, (row) => asWired(row) && !row.session)).toBe(states);
  });

  test.each([
    'background-shell',
    'esc-streaming',
    'permission-approved',
    'permission-denied',
    'question-cancelled',
  ])('%s, on the oldest version', (name) => {
    expect(play('claude-oldest', name, asWired)).toBe(CLAUDE[name]);
  });
});

const COMMON = {
  plain: 'working done',
  approve: 'permission working done',
  deny: 'permission idle',
  question: 'question working done',
  'question-dismiss': 'question idle',
  interrupt: 'working idle',
  'interrupt-tool': 'permission working idle',
  'error-400': 'error',
  subagent: 'working done',
};

const OTHERS = {
  codex: {
    ...COMMON,
    'question-async': 'question done',
    'error-500': 'working error',
    subagent: 'working background done',
    'subagent-approval': 'working permission background done',
    'queued-prompt': 'permission working done',
    'tool-fails': 'permission working done',
  },
  gemini: { ...COMMON, 'untrusted-folder': 'working idle' },
  opencode: { ...COMMON, 'error-500': 'working error', 'subagent-approval': 'permission working done' },
};

describe.each(Object.entries(OTHERS))('%s', (agent, traces) => {
  // Whether the work before a first dialog is long enough to see depends on the recording.
  const fromFirstStop = (states) => states.replace(/^working (?=permission|question|error)/, '');
  test.each(Object.entries(traces))('%s: %s', (name, states) => {
    expect(fromFirstStop(play(agent, name))).toBe(fromFirstStop(states));
  });
});
