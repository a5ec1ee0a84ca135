// What the agent waits for, and how soon the badge follows.
import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { ScriptedAgent } from '../test/support/scripted-agent.js';
import { desk, repeatBesideTmux, timeProcess } from './tools.js';

const TOOL = {
  tool_name: 'Bash',
  tool_input: { command: 'ls' },
  tool_response: { stdout: 'src/index.ts\n'.repeat(300) },
};
const TOOL_CALL = [
  ['PreToolUse', TOOL],
  ['PostToolUse', TOOL],
  ['PostToolBatch', { tool_calls: [TOOL] }],
];
const TURN = [
  ['UserPromptSubmit', { prompt: 'Go on' }],
  ...Array(10).fill(TOOL_CALL).flat(),
  ['Stop', { last_assistant_message: 'Done.', background_tasks: [], session_crons: [] }],
];

async function agentOn(box) {
  for (let index = 0; index < 6; index++) box.window(`w${index}`);
  const pane = box.window('api');
  const agent = new ScriptedAgent(box, pane, box.home);
  agent.pid = box.format(pane, '#{pane_pid}');
  return agent;
}

const timeCommand = (agent, command, fields) =>
  timeProcess(
    '/bin/sh',
    ['-c', command],
    { ...agent.box.env, ...agent.env, CLAUDE_PID: agent.pid },
    agent.payload(fields),
  );

/** An event's sync hooks run side by side, and the agent waits for the slowest. */
async function held(agent, [event, fields]) {
  const groups = (agent.settings.hooks[event] ?? []).filter(
    ({ matcher }) => !matcher || matcher === '*' || new RegExp(matcher).test(fields.tool_name),
  );
  const handlers = groups.flatMap((group) => group.hooks).filter((handler) => !handler.async);
  return Math.max(
    0,
    ...(await Promise.all(
      handlers.map(({ command }) => timeCommand(agent, command, { hook_event_name: event, ...fields })),
    )),
  );
}

export async function heldPerTurn(wire) {
  const box = await desk({ wire });
  const agent = await agentOn(box);
  const milliseconds = await repeatBesideTmux(async () => {
    let total = 0;
    for (const step of TURN) {
      const wait = await held(agent, step);
      total += wait;
      if (wait) await setTimeout(20);
    }
    return total;
  });
  await box.close();
  return milliseconds;
}

/** Writes to the inbox as sh/forward does, but without the cost of a process. */
export function drop(agent, name, fields) {
  const { live } = agent.box;
  appendFileSync(`${live}/inbox/${name}`, `claude ${agent.pane} ${agent.pid}\n${agent.payload(fields)}`);
  appendFileSync(`${live}/journal`, `${name}\n`);
}

export async function hookFigures() {
  const box = await desk();
  const agent = await agentOn(box);
  const inboxToBadge = await repeatBesideTmux(async (run) => {
    await setTimeout(50);
    const [event, glyph] = run % 2 ? ['Stop', '✅'] : ['UserPromptSubmit', '🔄'];
    const drawn = box.wire.next(glyph);
    drop(agent, run + 1, { hook_event_name: event });
    const start = performance.now();
    return (await drawn) - start;
  });
  const statusLine = await repeatBesideTmux(async (run) => {
    await setTimeout(50);
    return timeCommand(agent, agent.settings.statusLine.command, {
      context_window: { used_percentage: run },
    });
  });

  await agent.prompt();
  await agent.settled;
  await setTimeout(500);
  // Counted inside tmux, which does not send a terminal a status line that came out the same.
  box.tmux('set-hook', '-g', 'after-set-option[1]', 'set-environment -gF REDRAWS "#{REDRAWS}x"');
  for (let call = 0; call < 100; call++) await agent.toolsRan(`step ${call}`);
  await agent.settled;
  await setTimeout(500);
  const redraws = box.tmux('show-environment', '-g').match(/^REDRAWS=(x*)/m)?.[1].length ?? 0;
  await box.close();
  return { inboxToBadge, statusLine, redraws };
}
