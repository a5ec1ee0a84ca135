import { expect, test } from 'vitest';
import { decodeMessage } from '../../src/ipc/decode.ts';
import { encodeMessage } from '../../src/ipc/encode.ts';
import { RefusedInput } from '../../src/ipc/refused-input.ts';

test.each([
  { type: 'load' },
  { type: 'visit', window: '@1', how: 'tab' },
  { type: 'signal', signal: { state: 'done', text: 'a b=c' } },
  { type: 'result', pane: '%1', conversation: 'a', event: { type: 'repoRead', checkout: null } },
  { type: 'hook', channel: 'claude', payload: { type: 'unload' } },
])('$type arrives as it was sent', (message) => {
  const [channel, text] = encodeMessage(message);
  expect(decodeMessage(`${channel} %1 7 8 debug /my config`, text, 5)).toEqual({
    message,
    envelope: { at: 5, pane: '%1', pid: 7, parent: 8, debug: true, configHome: '/my config' },
  });
});

test.each([
  ['tmux', 'explode'],
  ['tmux', 'ping'],
  ['note', '{"type":"signal","signal":{"state":"happy"}}'],
  ['note', '{"type":"result","pane":"%1","event":{"type":"gone"}}'],
  ['claude', '[]'],
])('%s %s is refused', (channel, text) => {
  expect(() => decodeMessage(channel, text, 0)).toThrow(RefusedInput);
});
