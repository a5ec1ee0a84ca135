// What a redraw and a window switch cost the tmux server, beside a stock bar.
import { setTimeout } from 'node:timers/promises';
import { until } from '../test/support/sandbox.js';
import { ScriptedAgent } from '../test/support/scripted-agent.js';
import { drop } from './hooks.js';
import { cpuOf, desk, median } from './tools.js';

const ROUNDS = 5;
const CHANGES = 30;
const PAUSE_MS = 25;
const PROMPT = 'Move billing webhooks to the retry queue and make each of the handlers idempotent';
const EVENTS = [
  {
    hook_event_name: 'Stop',
    last_assistant_message: 'The handler is done; two idempotency tests still fail.',
  },
  { hook_event_name: 'PermissionRequest', tool_name: 'Bash', tool_input: { command: 'npm run migrate' } },
  { hook_event_name: 'StopFailure' },
];

/** Every window has an agent with a summary. Without a `layout`, `wire` sets the bar up, or it is stock. */
export async function bar({ windows, clients, layout, wire = () => {} }) {
  const settings = `[summary]\nbackend = "none"\n[badges]\nkeep_done = true\n[bar]\nlayout = "${layout ?? 'auto'}"`;
  const box = await desk({ settings, wire: layout ? undefined : wire });
  for (let index = 1; index < windows; index++) {
    const where = ['new-window', '-d', '-n', `job${index}`, '-P', '-F', '#{pane_id} #{pane_pid}'];
    const [pane, pid] = box.tmux(...where, 'exec sleep 9999').split(' ');
    if (!layout) continue;
    const agent = Object.assign(new ScriptedAgent(box, pane, undefined), { pid });
    drop(agent, 2 * index, { hook_event_name: 'UserPromptSubmit', prompt: PROMPT });
    drop(agent, 2 * index + 1, EVENTS[index < 3 ? 0 : index % EVENTS.length]);
  }
  if (layout) await until(async () => (await box.status()).length === windows - 1);
  for (const width of [120, 80].slice(0, clients - 1)) await box.attach({ width });
  box.tmux('select-window', '-t', ':1');
  await setTimeout(4000);
  return box;
}

// The changes come in one batch, so that no client's start is counted.
async function serverCpu(box, commandFor) {
  const server = box.format(':1', '#{pid}');
  const script = Array.from(
    { length: CHANGES },
    (_, index) => `${commandFor(index)}\nrun -d ${PAUSE_MS / 1000}\n`,
  );
  const before = cpuOf(server);
  await box.run('tmux', ['-S', box.socket, 'source-file', '-'], { input: script.join('') });
  return (cpuOf(server) - before) / CHANGES;
}

const CHANGE = {
  redraw: (index) => `select-pane -t :1 -T 'title ${index}'`,
  switch: (index) => `select-window -t :${2 - (index % 2)}`,
};

/** For each bar, milliseconds by kind of change. They are measured in turns, since a machine's speed drifts. */
export async function compareBars(boxes) {
  const runs = boxes.map(() => ({ redraw: [], switch: [] }));
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, box] of boxes.entries())
      for (const [kind, command] of Object.entries(CHANGE))
        runs[index][kind].push(await serverCpu(box, command));
  await Promise.all(boxes.map((box) => box.close()));
  return runs.map((run) => ({ redraw: median(run.redraw), switch: median(run.switch) }));
}
