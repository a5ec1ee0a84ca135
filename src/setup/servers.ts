// Brings running tmux servers in line, since they read their config only when they start.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { post } from '../inbox/post.ts';
import { own, ownValue } from '../render/options.ts';
import { serversDir } from '../system/paths.ts';
import { readText } from '../system/read.ts';
import { waitFor } from '../system/wait.ts';
import { tryTmux } from '../tmux/client.ts';
import { livePath } from '../tmux/server.ts';

const PATIENCE_MS = 8000;

export function serverRuns(): boolean {
  return tryTmux(['list-sessions']) !== undefined;
}

export function isLoaded(): boolean {
  return tryTmux(['display-message', '-p', ownValue('loaded')]) === '1';
}

/** Returns whether the bar came up. */
export async function loadIntoServer(): Promise<boolean> {
  post('tmux', 'load');
  return (await waitFor(isLoaded, PATIENCE_MS)) ?? false;
}

export async function unloadFromServers(): Promise<void> {
  const registered = existsSync(serversDir()) ? readdirSync(serversDir()) : [];
  const servers = [
    process.env.TMUX ?? '',
    ...registered.map((name) => readText(join(serversDir(), name))?.trim() ?? ''),
  ];
  for (const server of servers) {
    // Every call to tmux, and the forwarder too, finds its server by this variable.
    process.env.TMUX = server;
    if (!tryTmux(['show-options', '-gqv', own('sh')])) continue;
    post('tmux', 'unload');
    await waitFor(() => !existsSync(livePath()), PATIENCE_MS);
  }
}
