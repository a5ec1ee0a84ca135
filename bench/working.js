// What eight working agents cost: the service, the processes that it starts, and the tmux server.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { ScriptedAgent } from '../test/support/scripted-agent.js';
import { drop } from './hooks.js';
import { cpuOf, desk } from './tools.js';

const AGENTS = 8;
const STEP_MS = 5000;
const WARM_UP_MS = 20_000;
const MEASURED_MS = 60_000;
const SCREEN = Array.from({ length: 40 }, (_, row) => `${row} ${'some output of a tool '.repeat(4)}`).join(
  '\r\n',
);

/** The share of a core that each of the three takes, in percent. The agents are scripted, so that the server does nothing for their sake. */
export async function whileWorking(hasProc) {
  const box = await desk({ hasProc });
  const agents = [];
  for (let index = 0; index < AGENTS; index++) {
    const agent = await ScriptedAgent.start(box, `agent${index}`);
    box.write(`.claude/sessions/${agent.pid}.json`, { sessionId: agent.session, status: 'busy' });
    agent.print(SCREEN);
    await agent.prompt(`Work through part ${index} of the migration plan`);
    agents.push(agent);
  }
  box.tmux('select-window', '-t', agents[0].pane);
  let steps = 0;
  const timer = setInterval(() => {
    const agent = agents[steps++ % AGENTS];
    const tool_input = { command: `npm test -- part${steps}`, description: `Run part ${steps} of the tests` };
    agent.calls('Bash', tool_input);
    drop(agent, 1000 + steps, {
      hook_event_name: 'PostToolBatch',
      tool_calls: [{ tool_name: 'Bash', tool_input }],
    });
  }, STEP_MS / AGENTS);
  await setTimeout(WARM_UP_MS);
  const [service] = box.services();
  const server = box.format('home', '#{pid}');
  const used = () => [cpuOf(service), childCpuOf(service), cpuOf(server)];
  const before = used();
  await setTimeout(MEASURED_MS);
  const shares = used().map((value, index) => (100 * (value - before[index])) / MEASURED_MS);
  clearInterval(timer);
  await box.close();
  return shares;
}

/** Milliseconds, of the children that have ended. The kernel counts them in hundredths of a second. */
function childCpuOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return 10 * (Number(fields[13]) + Number(fields[14]));
}
