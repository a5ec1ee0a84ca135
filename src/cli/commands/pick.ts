import { openPicker } from '../../picker/open.ts';
import { checkedSettings } from '../../settings/checked-copy.ts';
import { connect } from '../connect.ts';
import type { Input } from '../input.ts';

export async function run({ flags }: Input): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new Error('pick needs a terminal. For a plain list, run: paneline status');
  await connect();
  const settings = checkedSettings() ?? (await import('../../settings/load.ts')).loadSettings().settings;
  await openPicker(settings, flags.stay === true);
  // A git that is slow to answer must not hold the popup open.
  process.exit();
}
