// The resident process, at rest and under load.
import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import {
  installClaude,
  installCodex,
  installGemini,
  installOpenCode,
  makeProject,
} from '../test/support/install-clients.js';
import { startModel } from '../test/support/model.js';
import { until } from '../test/support/sandbox.js';
import { ScriptedAgent } from '../test/support/scripted-agent.js';
import { drop } from './hooks.js';
import { childWorkOf, cpuOf, desk, memoryOf, percentile } from './tools.js';

const REST_MS = 60_000;
const CLIENTS = {
  claude: '❯',
  'codex --no-daemon --dangerously-bypass-hook-trust': 'Ask Codex',
  opencode: 'Ask anything',
  gemini: 'Type your message',
};

/** Two real clients of each of the four kinds, each after one turn. */
export async function atRest() {
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    installClaude(box, model.env);
    for (const install of [installCodex, installOpenCode, installGemini]) install(box, model.url);
  };
  const box = await desk({ prepare, settings: '' });
  for (const [command, ready] of [...Object.entries(CLIENTS), ...Object.entries(CLIENTS)]) {
    const pane = box.window('agent', { cwd: box.path('project') });
    box.type(pane, command);
    await until(() => box.capture(pane).includes(ready));
    await setTimeout(2000);
    box.tmux('send-keys', '-t', pane, '-l', `fix the login bug ${pane.slice(1)}`);
    await setTimeout(1000);
    box.tmux('send-keys', '-t', pane, 'Enter');
    await until(
      async () =>
        (await setTimeout(500).then(box.status)).some((view) => view.pane === pane && view.state === 'done'),
      `a turn of ${command}`,
    );
  }
  await setTimeout(20_000);
  const [service] = box.services();
  const server = box.format('home', '#{pid}');
  const read = () => ({ cpu: cpuOf(service), children: childWorkOf(service) + childWorkOf(server) });
  const before = read();
  await setTimeout(REST_MS);
  const after = read();
  const figures = {
    cpu: (100 * (after.cpu - before.cpu)) / REST_MS,
    startedAny: after.children > before.children,
    memory: memoryOf(service),
  };
  await box.close();
  return figures;
}

export async function crowd(size) {
  const box = await desk();
  const agents = [];
  for (let index = 0; index < size; index++) {
    const where =
      index % 10 === 0
        ? ['new-session', '-s', `s${index / 10}`]
        : ['new-window', '-t', `s${Math.floor(index / 10)}:`];
    const [pane, pid] = box
      .tmux(...where, '-d', '-P', '-F', '#{pane_id} #{pane_pid}', 'exec sleep 9999')
      .split(' ');
    const agent = Object.assign(new ScriptedAgent(box, pane, undefined), { pid });
    drop(agent, index + 1, {
      hook_event_name: 'UserPromptSubmit',
      prompt: `Work through part ${index} of the migration plan`,
    });
    agents.push(agent);
  }
  await until(async () => (await box.status()).length === size);
  return { box, agents };
}

const EVENTS = [
  { hook_event_name: 'UserPromptSubmit', prompt: 'Go on' },
  { hook_event_name: 'PermissionRequest', tool_name: 'Bash', tool_input: { command: 'npm test' } },
  {
    hook_event_name: 'PostToolBatch',
    tool_calls: [
      { tool_name: 'Bash', tool_input: { command: 'npm test' }, tool_response: 'ok\n'.repeat(500) },
    ],
  },
  { hook_event_name: 'Stop', last_assistant_message: 'All the tests pass now. '.repeat(20) },
];

export async function underLoad({ box, agents }) {
  const [probe, ...others] = agents;
  box.tmux('switch-client', '-t', probe.pane);
  let sent = 0;
  const sendOne = () =>
    drop(
      others[sent % others.length],
      1000 + sent,
      EVENTS[Math.floor(sent++ / others.length) % EVENTS.length],
    );
  const started = performance.now();
  const load = setInterval(() => {
    while (sent < (performance.now() - started) / 5) sendOne();
  }, 5);
  const delays = [];
  for (let run = 0; run < 400; run++) {
    await setTimeout(30);
    // No other agent ever has these two badges.
    const [fields, glyph] =
      run % 2
        ? [{ hook_event_name: 'StopFailure' }, '❌']
        : [{ hook_event_name: 'Stop', session_crons: [{ id: `${run}` }] }, '🌀'];
    const drawn = box.wire.next(glyph);
    drop(probe, 500 + run, fields);
    const start = performance.now();
    delays.push((await drawn) - start);
  }
  clearInterval(load);

  const [service] = box.services();
  const flood = async (total) => {
    while (sent < total) {
      for (let burst = 0; burst < 50; burst++) sendOne();
      await until(() => readdirSync(`${box.live}/inbox`).length < 50);
    }
    return memoryOf(service);
  };
  return {
    p99: percentile(delays, 0.99),
    memoryEarly: await flood(20_000),
    memoryLate: await flood(120_000),
  };
}
