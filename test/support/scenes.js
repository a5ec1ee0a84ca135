// Scenes that several test files start from or end with.
import { expect } from 'vitest';
import { ScriptedAgent } from './scripted-agent.js';
import { world } from './world.js';

/** A world without summaries, where `api` works and `web` waits for permission. */
export async function workingAndWaiting(options) {
  const w = await world({ settings: '[summary]\nbackend = "none"', ...options });
  const [api, web] = [await w.agent('api'), await w.agent('web')];
  await api.prompt('The first task');
  await web.ask();
  await Promise.all([api.settled, web.settled, w.shows('api', '🔄'), w.shows('web', '🔐')]);
  return { w, api, web };
}

/** A new agent's question reaches the bar, one key jumps to it, and the other opens the picker. */
export async function expectBarAndKeys(box, screen) {
  const agent = await ScriptedAgent.start(box, 'api', { cwd: box.repository('shop', 'topic').cwd });
  await agent.ask();
  await expect.poll(screen.bar).toContain('🔐 1:api: Bash');
  screen.keys('C-b', 'a');
  await expect.poll(screen.bar).toContain('topic');
  screen.keys('C-b', 'A');
  await expect.poll(screen.screen).toContain('Enter go');
}

/** Waits until every screen that is being sampled has been read again, by timing a dialog on another. */
export async function screensAreSampled(w) {
  const agent = await w.agent('clock');
  await agent.prompt();
  for (const [text, glyph] of [
    ['Go on? [y/N] ', '🔐'],
    ['\r\nYes.', '🔄'],
  ]) {
    agent.print(text);
    await w.shows('clock', glyph);
  }
  w.tmux('kill-window', '-t', agent.pane);
}
