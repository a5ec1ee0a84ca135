import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { dirname } from 'node:path';
import { Actor } from '../../demo/actor.ts';
import { CAST, TOUR } from '../../demo/cast.ts';
import { AGENTS } from '../../hooks/agents.ts';
import { scriptPath } from '../../ipc/post.ts';
import { paint } from '../../text/paint.ts';
import { tryTmux } from '../../tmux/client.ts';
import { pickerPopup } from '../../tmux/jobs.ts';
import type { Input } from '../input.ts';

const KEYS = 'a next agent that needs you   A picker   1-3 tabs   Enter answer   q quit';

/** One pane of the demo. It takes keys without the prefix, which an outer tmux would keep for itself. */
export async function run({ args: [index] }: Input): Promise<void> {
  const role = CAST[Number(index)];
  const agent = role && AGENTS.filter(({ standIn }) => standIn)[role.kind];
  if (!role || !agent?.standIn) throw new Error(`there is no demo agent "${index}"`);
  const standIn = await agent.standIn.load();
  console.log(paint('dim', `paneline demo: a script plays ${agent.label} here.\n${KEYS}\n`));
  if (role === CAST[0]) console.log(TOUR);
  const keys = new EventEmitter();
  process.stdin.setRawMode(true).on('data', (bytes) => {
    const key = bytes.toString();
    if (key === '\r') keys.emit('enter');
    if (key === 'a') spawn(process.execPath, [process.argv[1] ?? '', 'next'], { stdio: 'ignore' });
    if (key === 'A') spawn('tmux', pickerPopup(dirname(scriptPath('launch'))), { stdio: 'ignore' });
    if (/^\d$/.test(key)) tryTmux(['select-window', '-t', `:${key}`]);
    if (key === 'q' || key === '\x03') tryTmux(['kill-server']);
  });
  await new Actor(role, agent, standIn, () => once(keys, 'enter')).play();
}
