import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { visibleDialog } from '../../src/signals/dialog.ts';
import { fixture } from '../support/fixtures.js';

const read = (text) => {
  const dialog = visibleDialog(text.split('\n'));
  return dialog && `${dialog.shape} ${dialog.kind}: ${dialog.detail}`;
};
const screen = (name) => readFileSync(fixture(`screens/${name}.txt`), 'utf8');

const DIALOGS = {
  'claude-trust': 'request permission: Trust this folder?',
  'claude-servers': 'decision permission: 2 new MCP servers found in this project',
  'claude-auto': "list permission: Auto mode can't check actions in this session",
  'codex-trust': 'request permission: Trust this folder?',
  'codex-hooks': 'decision permission: Hooks need review',
  'codex-approval': 'request permission: Would you like to run the following command?',
  'codex-question': 'request question: Which database should I use?',
  'codex-plan': 'request plan: Implement this plan?',
  'gemini-trust': 'request permission: Do you trust the files in this folder?',
  'gemini-approval': 'request permission: Allow execution of [Shell]?',
  'gemini-question': 'request question: Which database should I use?',
  'opencode-approval': 'decision permission',
  'opencode2-approval': 'decision permission',
  'copilot-approval': 'request permission: Do you want to run this command?',
  'copilot-question': 'request question: Which database?',
  'pi-approval': 'request permission: Run it?',
  'pi-question': 'question question: Which database?',
  'qwen-approval': "request permission: Allow execution of: 'touch, sh'?",
  'qwen-question': 'request question: Which database?',
  'kimi-trust': 'request permission: Trust this project?',
  'kimi-approval': 'request permission: Run this command?',
  'kimi-question': 'question question: Which database?',
  'opencode-question': 'request question: Which database should I use?',
};

test.each(Object.entries(DIALOGS))('%s is a dialog', (name, expected) => {
  expect(read(screen(name))).toContain(expected);
});

test.each(['claude-quoted', 'claude-subagent', 'codex-done', 'gemini-done', 'opencode-done'])(
  'no dialog is open when quoted above the input box of %s',
  (name) => {
    const box = screen(name).trimEnd().split('\n').slice(-9).join('\n');
    for (const quoted of Object.keys(DIALOGS)) expect(read(screen(quoted) + box), quoted).toBeUndefined();
  },
);

test.each([
  ...['claude-btw', 'claude-autocomplete', 'claude-menu-model-busy', 'claude-menu-resume'],
  ...['codex-menu-model', 'gemini-menu-model', 'opencode-menu-model'],
  ...['qwen-working', 'copilot-working', 'pi-working', 'kimi-working', 'cline-working'],
  ...['codex-denied', 'gemini-denied', 'opencode-denied'],
])('%s is no dialog', (name) => {
  expect(read(screen(name))).toBeUndefined();
});

const RULE = '─'.repeat(40);

test.each([
  ['Apply changes? [y/N] ', 'request permission'],
  ['Add file to the chat? (Y)es/(N)o/(A)ll [Yes]:', 'request permission'],
  ['Run it?\n  1. Yes\n❯ 2. No', 'request permission'],
  ['Run it?\n[y] Approve   [n] Deny', 'request permission'],
  [
    `${RULE}\n Run it?\n → Yes\n   No\n ↑↓ navigate  enter select  escape/ctrl+c cancel\n${RULE}\n~/shop\n25%`,
    'request permission',
  ],
  ['Ordner vertrauen?\n❯ Ja\n  Nein\nenter to confirm · esc to\ncancel', 'question question'],
  ['続けますか？\n▶ 1. はい\n  2. いいえ', 'question question'],
  ['Update available\n› 1. Update now\n  2. Skip\nPress enter to continue', 'list permission'],
  [
    `Which colour?\n❯ 1. Red\n     Warm\n  2. Type something.\n${RULE}\n  3. Chat about this\nEnter to select · Esc to cancel`,
    'request question',
  ],
  [
    'Trust it?\n ❯ No, exit\n   Yes\n enter to confirm · esc to cancel\n!claude [running]\n~\n~\n[No Name]',
    'request permission',
  ],
  [' Trust it?\n ❯ No, exit\n enter to confirm · esc to cancel\n Trusting: /shop', 'question question'],
  [
    `╭${RULE}\n│ How do you sign in?\n│   1. Browser\n│ ● 2. Key\n│ (Use Enter to select)\n│ Terms of service\n╰${RULE}`,
    'question question',
  ],
  ['Run this command?\n → Run (once) (y)\n   Skip (esc or n)', 'request permission'],
])('another program: %j', (text, expected) => {
  expect(read(text)).toContain(expected);
});

test.each([
  'Apply changes? [y/N] y\nApplied.',
  'Run it?\n❯ 1. Yes\n  2. No\nApproved.',
  '❯ 1. Yes, use Postgres 2. no cache\n● Understood.',
  `● Done.\n${RULE}\n❯ 1. Yes, do the first\n  2. No to the second\n${RULE}\n  ⏸ manual mode on`,
  `● Done.\n${RULE}\n❯ 1. Yes, do the first\n  2. No to the second\n${RULE}\n  ⏸ manual mode on · esc to interrupt`,
  '+ ❯ 1. Yes\n+   2. No\n+ enter to confirm · esc to cancel\n$',
  '+ ❯ 1. Yes\n+   2. No\n+ enter to confirm · esc to cancel',
  `> /permissions trust\n╭${RULE}\n│ Modify trust\n│ ● 1. Trust this folder\n│   2. Do not\n╰${RULE}`,
  'Working (3s · esc to interrupt)',
  '• Working\n› fix it\n  and then this\n  tab to queue message',
  '> \nenter to send · esc to interrupt',
])('no dialog: %j', (text) => {
  expect(read(text)).toBeUndefined();
});
