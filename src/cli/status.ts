import { liveViews, snapshotFile } from '../service/snapshot.ts';
import type { View } from '../state/view.ts';
import { reviveService } from './context.ts';
import { follow } from './follow.ts';
import { print } from './print.ts';
import type { Input } from './table.ts';

export async function run({ flags }: Input): Promise<void> {
  await reviveService();
  const format = flags.json
    ? (views: View[]) => JSON.stringify(views)
    : (await import('./status-text.ts')).statusText;
  let printed = '';
  const show = () => {
    const views = liveViews();
    if (JSON.stringify(views) === printed) return;
    printed = JSON.stringify(views);
    print(format(views));
  };
  show();
  if (flags.follow) follow(snapshotFile(), show);
}
