import type { Adapter } from '../../hooks/adapter.ts';
import { AGENTS, findAgent } from '../../hooks/agents.ts';
import { identifyRunner } from '../../hooks/hook-runner.ts';
import { programAt } from '../../hooks/program.ts';
import { post } from '../../ipc/post.ts';
import { processes } from '../../system/process/processes.ts';
import { ancestry } from '../../system/process/table.ts';
import { asFields, parseJson } from '../../text/json.ts';
import { serverPid } from '../../tmux/server.ts';
import type { Input } from '../input.ts';
import { UsageError } from '../input.ts';
import { readPayload } from '../stdin.ts';

export async function run({ args: [name] }: Input): Promise<void> {
  const agent = findAgent(name);
  if (!agent) throw new UsageError(`AGENT must be one of ${AGENTS.map((each) => each.name).join(', ')}`);
  const payload = asFields(parseJson(await readPayload()));
  const report = agent.readHook?.(payload);
  if (!process.env.TMUX || !report) return;
  const message = { type: 'hook', channel: agent.name, payload } as const;
  const claim = { pid: agentPid(agent), parent: process.ppid };
  const runner = identifyRunner(agent, report, claim, { processes, serverPid: serverPid() });
  // With no pid, the service counts it as unmatched, and doctor says so.
  if ('impostor' in runner) return post(message, { pid: 0 });
  // Only the hook at a turn's end is known to be async. Any other must not keep the agent waiting for a model.
  if (agent.hooks?.refreshesInAsyncHook && report.events.some(({ type }) => type === 'turnEnded')) {
    post(message, runner);
    return (await import('../../refresh/refresh.ts')).refresh(agent, payload);
  }
  const hook = agent.hooks?.events.find(({ event }) => event === report.hook);
  post(message, { ...runner, mode: hook?.refresh === 'always' ? 'refresh' : 'refresh-if-due' });
}

function agentPid({ name, hooks }: Adapter): number | undefined {
  if (hooks?.pidVariable) return Number(process.env[hooks.pidVariable]) || undefined;
  return ancestry(processes, process.ppid, 1).find(({ pid }) => programAt(processes, pid) === name)?.pid;
}
