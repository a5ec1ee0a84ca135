// Runs inside Pi.
import { senderFor } from '../plugin/send.ts';
import type { PiApi } from './api.ts';
import { reportConversation } from './reporter.ts';

export default (pi: PiApi): void => {
  if (process.env.TMUX) reportConversation(pi, senderFor('pi'));
};
