import { openPicker } from '../../picker/open.ts';
import { loadSettings } from '../../settings/load.ts';
import { connect } from '../connect.ts';
import type { Input } from '../input.ts';

export async function run({ flags }: Input): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new Error('pick needs a terminal. For a plain list, run: paneline status');
  await connect();
  await openPicker(loadSettings().settings, flags.stay === true);
  // A git that is slow to answer must not hold the popup open.
  process.exit();
}
