import { post } from '../../ipc/post.ts';
import { waitFor } from '../../system/wait.ts';
import { clockFormatQuote, shellQuote } from '../../text/quote.ts';
import { tmux } from '../../tmux/client.ts';
import { APPEND_PATH } from '../../tmux/jobs.ts';
import { closePipe, listPipes } from '../../tmux/pipes.ts';
import type { Input } from '../input.ts';
import { currentPane } from '../pane-argument.ts';
import { print } from '../print.ts';

export async function run({ flags }: Input): Promise<void> {
  const pane = currentPane();
  const readPipe = () => listPipes().get(pane);
  const pipe = readPipe();
  if (flags.off) {
    if (pipe === 'ours') tmux(...closePipe(pane));
    return print('Not watching this pane.');
  }
  if (pipe === 'theirs')
    throw new Error(
      'this pane already has a pipe-pane, and tmux allows only one. Close it with: tmux pipe-pane',
    );
  if (!pipe) {
    // The reader starts no service on a server that has never had one.
    post({ type: 'wake' });
    // tmux gives a pipe's command no TMUX.
    const command = [process.execPath, process.argv[1] ?? '', 'watch-pipe', pane, process.env.TMUX ?? ''];
    const reader = command.map(shellQuote).join(' ');
    tmux(['pipe-pane', '-t', pane, `${APPEND_PATH}; ${clockFormatQuote(`exec ${reader}`)}`]);
    if (!(await waitFor(() => readPipe() === 'ours', 5000))) throw new Error('the reader did not start');
  }
  print('Watching this pane for escape sequences.');
}
