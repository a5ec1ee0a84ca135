import type { Adapter } from '../../hooks/adapter.ts';
import { AGENTS, findAgent, programOf } from '../../hooks/agents.ts';
import { identifyRunner } from '../../hooks/hook-runner.ts';
import { post } from '../../ipc/post.ts';
import { ancestry, processes } from '../../system/process/processes.ts';
import { asFields, parseJson } from '../../text/json.ts';
import { readPayload } from '../stdin.ts';
import { type Input, UsageError } from '../table.ts';

export async function run({ args: [name] }: Input): Promise<void> {
  const agent = findAgent(name);
  if (!agent) throw new UsageError(`AGENT must be one of ${AGENTS.map((each) => each.name).join(', ')}`);
  const text = await readPayload();
  const payload = asFields(parseJson(text));
  const report = agent.readHook(payload);
  if (!process.env.TMUX || !report) return;
  const sender = identifyRunner(agent, report, { pid: agentPid(agent), parent: process.ppid });
  // With no pid, the service sets it aside, and doctor says so.
  if ('impostor' in sender) return post(agent.name, text, 0);
  // Only that hook is known to be async. Any other must not keep the agent waiting for a model.
  if (agent.pidVariable && report.events.some(({ type }) => type === 'turnEnded')) {
    post(agent.name, text, sender.pid);
    return (await import('../../refresh/refresh.ts')).refresh(agent, payload);
  }
  const hook = agent.wiring.hooks?.find(({ event }) => event === payload.hook_event_name);
  post(agent.name, text, sender.pid, hook?.refresh === 'always' ? 'refresh' : 'refresh-if-due');
}

function agentPid({ name, pidVariable }: Adapter): number | undefined {
  if (pidVariable) return Number(process.env[pidVariable]) || undefined;
  return ancestry(process.ppid, 1).find(({ pid }) => programOf(processes.argumentsOf(pid)) === name)?.pid;
}
