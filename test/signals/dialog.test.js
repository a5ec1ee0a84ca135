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
  'claude-trust': 'decision permission: Trust this folder?',
  'claude-servers': 'decision permission: 2 new MCP servers found in this project',
  'claude-auto': "list permission: Auto mode can't check actions in this session",
  'codex-trust': 'decision permission: Trust this folder?',
  'codex-hooks': 'decision permission: Hooks need review',
  'codex-approval': 'decision permission: Would you like to run the following command?',
  'codex-question': 'question question: Which database should I use?',
  'codex-plan': 'decision plan: Implement this plan?',
  'gemini-trust': 'decision permission: Do you trust the files in this folder?',
  'gemini-approval': 'decision permission: Allow execution of [Shell]?',
  'gemini-question': 'question question: Which database should I use?',
  'opencode-approval': 'decision permission',
  'opencode-question': 'question question: Which database should I use?',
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
  ...['codex-denied', 'gemini-denied', 'opencode-denied'],
])('%s is no dialog', (name) => {
  expect(read(screen(name))).toBeUndefined();
});

const RULE = '─'.repeat(40);

test.each([
  ['Apply changes? [y/N] ', 'decision permission'],
  ['Add file to the chat? (Y)es/(N)o/(A)ll [Yes]:', 'decision permission'],
  ['Run it?\n  1. Yes\n❯ 2. No', 'decision permission'],
  ['Run it?\n[y] Approve   [n] Deny', 'decision permission'],
  [
    `${RULE}\n Run it?\n → Yes\n   No\n ↑↓ navigate  enter select  escape/ctrl+c cancel\n${RULE}\n~/shop\n25%`,
    'decision permission',
  ],
  ['Ordner vertrauen?\n❯ Ja\n  Nein\nenter to confirm · esc to\ncancel', 'question question'],
  ['続けますか？\n▶ 1. はい\n  2. いいえ', 'question question'],
  ['Update available\n› 1. Update now\n  2. Skip\nPress enter to continue', 'list permission'],
  [
    `Which colour?\n❯ 1. Red\n     Warm\n  2. Type something.\n${RULE}\n  3. Chat about this\nEnter to select · Esc to cancel`,
    'question question',
  ],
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
  'Working (3s · esc to interrupt)',
  '• Working\n› fix it\n  and then this\n  tab to queue message',
  '> \nenter to send · esc to interrupt',
])('no dialog: %j', (text) => {
  expect(read(text)).toBeUndefined();
});
