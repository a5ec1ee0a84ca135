// Runs inside Kilo's TUI, which has the plugin API of OpenCode 1.
import { reportConversation } from '../opencode/reporter.ts';
import type { TuiApi } from '../opencode/tui-api.ts';
import { senderFor } from '../plugin/send.ts';

export default {
  id: 'paneline',
  async tui(api: TuiApi): Promise<void> {
    if (process.env.TMUX) reportConversation(api, senderFor('kilo'));
  },
};
