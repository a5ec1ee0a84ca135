// What can be tried of macOS's ways on any system: no /proc, and bash in POSIX mode as sh.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/sandbox.js';
import { world } from '../support/world.js';

const HIDE_PROC = `const fs = require('node:fs');
for (const name of ['existsSync', 'readFileSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => real(String(path).startsWith('/proc/') ? '/no-proc' : path, ...rest);
}`;

function prepare(box) {
  for (const folder of ['dist', 'sh'])
    cpSync(join(ROOT, folder), box.path(`package/${folder}`), { recursive: true });
  const preload = box.write('hide-proc.cjs', HIDE_PROC);
  for (const name of readdirSync(box.path('package/sh'))) {
    const script = box.read(`package/sh/${name}`).replace('exec "$node"', `exec "$node" -r ${preload}`);
    box.write(`package/sh/${name}.bash`, script);
    box.write(`package/sh/${name}`, 'exec bash --posix "$0.bash" "$@"');
  }
  box.script('paneline', 'exec node "$HOME/package/dist/paneline.cjs" "$@"');
  box.write('.claude/settings.json', { statusLine: { type: 'command', command: 'cat' } });
}

test('with ps in place of /proc and bash as sh, an agent is followed from its start to its end', async () => {
  const w = await world({ prepare, settings: '[summary]\nbackend = "none"' });
  const agent = await w.agent('api', { cwd: w.repository('shop', 'topic').cwd });
  w.tmux('select-window', '-t', 'api');
  await agent.prompt();
  await w.shows('api', '🔄');
  expect((await agent.statusLine({ context_window: { used_percentage: 41 } })).stdout).toMatch(
    /^\{"session_id.*41\}\}$/,
  );
  await w.barHas('topic │ 41% ctx');
  w.tmux('send-keys', '-t', agent.pane, 'C-z');
  await w.shows('api', '');
  w.type(agent.pane, 'fg');
  await w.shows('api', '🔄');
  process.kill(agent.pid, 'SIGKILL');
  await w.shows('api', '');
});
