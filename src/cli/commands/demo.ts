import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startFakeServers } from '../../demo/fake-servers.ts';
import { Stage } from '../../demo/stage.ts';
import { waitFor } from '../../system/wait.ts';
import { requireTmux } from '../../tmux/installed.ts';

export async function run(): Promise<void> {
  requireTmux();
  if (!process.stdin.isTTY) throw new Error('the demo needs a terminal');
  const { server, url } = await startFakeServers();
  const stage = new Stage(realpathSync(mkdtempSync(join(tmpdir(), 'paneline-'))), url);
  try {
    stage.build();
    const client = spawn('tmux', [...stage.tmuxFlags, 'attach', '-t', 'work'], {
      env: stage.env,
      stdio: 'inherit',
    });
    for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.on(signal, () => client.kill());
    await once(client, 'exit');
  } finally {
    await once(spawn('tmux', [...stage.tmuxFlags, 'kill-server'], { stdio: 'ignore' }), 'exit');
    server.close();
    server.closeAllConnections();
    // The service writes here until it has seen its server go.
    await waitFor(() => !existsSync(join(stage.home, 'tmux.paneline')), 2000);
    rmSync(stage.home, { recursive: true, force: true, maxRetries: 3 });
  }
}
