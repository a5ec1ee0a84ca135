import { expect } from 'vitest';

export const NO_MODEL = '[summary]\nbackend = "none"';

/** Opens the popup, and waits until it is drawn. */
export async function openPicker(w) {
  w.screen.keys('C-b', 'A');
  await expect.poll(w.screen.screen).toContain('Enter go');
}

/** The name of the selected agent's window. */
export const selected = (screen) => screen.screen().match(/> .*? main:\d+ (\w+)/)?.[1];

/** Sends the service what a refresh would have found. */
export function report(agent, event) {
  const message = { type: 'result', pane: agent.pane, conversation: agent.session, event };
  const forward = agent.box.path('.local/share/paneline/app/sh/forward');
  return agent.box.run('/bin/sh', [forward, 'note', '-'], { input: JSON.stringify(message), env: agent.env });
}
