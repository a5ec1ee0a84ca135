// Runs inside OpenCode's TUI. Version 1 calls `tui`, and version 2 `setup`.
import { senderFor } from '../plugin/send.ts';
import { reportConversation } from './reporter.ts';
import type { TuiApi } from './tui-api.ts';
import { asVersion1 } from './version-2/as-version-1.ts';
import type { Context } from './version-2/context.ts';

const send = senderFor('opencode');
// Version 2 loads this from its own folder, and must not report again should it also load its copy of version 1's entry.
const running = globalThis as { panelineReports?: boolean };

export default {
  id: 'paneline',

  async tui(api: TuiApi): Promise<void> {
    if (process.env.TMUX) reportConversation(api, send);
  },

  setup(context: Context): (() => void) | undefined {
    if (!process.env.TMUX || running.panelineReports) return undefined;
    running.panelineReports = true;
    const { api, dispose } = asVersion1(context);
    reportConversation(api, (payload, refresh) => send({ ...payload, major: 2 }, refresh));
    return () => {
      running.panelineReports = false;
      dispose();
    };
  },
};
