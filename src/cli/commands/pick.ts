import { Picker } from '../../picker/picker.ts';
import { loadSettings } from '../../settings/load.ts';
import { tmux } from '../../tmux/client.ts';
import { jump } from '../../tmux/jump.ts';
import { connect } from '../connect.ts';

export async function run(): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new Error('pick needs a terminal. For a plain list, run: paneline status');
  await connect();
  const pane = await new Picker(loadSettings().settings).choose();
  if (pane) tmux(...jump(pane));
}
