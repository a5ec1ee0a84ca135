import { changeLog, describeChange, type StateChange } from '../../ipc/logs.ts';
import { fileStamp } from '../../system/read.ts';
import { connect } from '../connect.ts';
import { follow } from '../follow.ts';
import type { Input } from '../input.ts';
import { print } from '../print.ts';

const RECENT = 200;

export async function run({ flags }: Input): Promise<void> {
  await connect();
  const format = flags.json ? (change: StateChange) => JSON.stringify(change) : describeChange;
  let last = '';
  const show = (limit?: number) => {
    const changes = changeLog.read();
    const news = changes
      .slice(changes.findLastIndex((change) => JSON.stringify(change) === last) + 1)
      .slice(-(limit ?? changes.length));
    if (news.length > 0) print(...news.map(format));
    last = JSON.stringify(changes.at(-1)) ?? '';
  };
  show(RECENT);
  if (flags.follow) follow(() => fileStamp(changeLog.path), show);
  else if (!last && !flags.json) print('No changes yet.');
}
