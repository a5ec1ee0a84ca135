// What one summary costs the machine: the async Stop hook and all that it starts. The model answers at once.
import { appendFileSync } from 'node:fs';
import { installClaude, subscribeClaude } from '../test/support/install-clients.js';
import { startModel } from '../test/support/model.js';
import { ScriptedAgent } from '../test/support/scripted-agent.js';
import { BARE, desk, median, RUNS } from './tools.js';
import { turnOf } from './transcript.js';

const STOPWATCH = 'TIMEFORMAT="%R %U %S"; time sh -c "$0"';

/** Milliseconds of wall time and of CPU, for a shell command and all that it waits for. */
async function costOf(box, command, options) {
  const { stderr } = await box.run('bash', ['-c', STOPWATCH, command], options);
  const [wall, user, system] = stderr.split('\n').at(-1).split(' ').map(Number);
  return { wall: 1000 * wall, cpu: 1000 * (user + system) };
}

async function agentAfterTurn(model, isSubscriber) {
  const prepare = (box) => {
    if (!isSubscriber) return Object.assign(box.env, model.env);
    installClaude(box, model.env);
    subscribeClaude(box);
  };
  const box = await desk({ settings: '', prepare });
  const { cwd } = box.repository('shop', 'topic', 'https://gitlab.test/acme/shop');
  const agent = await ScriptedAgent.start(box, 'api', { cwd });
  appendFileSync(agent.transcript, turnOf(1) + turnOf(2));
  await agent.finish();
  return agent;
}

function stopHookCost(agent, reply) {
  const { command } = agent.settings.hooks.Stop[0].hooks.find((handler) => handler.async);
  const input = agent.payload({ hook_event_name: 'Stop', last_assistant_message: reply });
  return costOf(agent.box, command, { input, env: agent.env });
}

/** A subscriber's summary is made by the real Claude Code. Each figure comes with that of a bare Node start. */
export async function summaryCost({ isSubscriber }) {
  const model = await startModel();
  const agent = await agentAfterTurn(model, isSubscriber);
  const [hooks, starts] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    starts.push(await costOf(agent.box, `node '${BARE}'`));
    model.summaries.length = 0;
    // A conversation that has not changed gets its saved summary, without a call.
    hooks.push(await stopHookCost(agent, `Part ${run} is done.`));
    if (model.summaries.length !== 1)
      throw new Error(`the hook made ${model.summaries.length} calls, not one`);
  }
  await agent.box.close();
  const medians = (kind) => [hooks, starts].map((costs) => median(costs.map((cost) => cost[kind])));
  return { cpu: medians('cpu'), wall: medians('wall') };
}
