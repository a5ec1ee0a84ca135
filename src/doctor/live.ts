// The checks that send anything over the network. They have this shell's environment, where a real call has the agent's.
import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Adapter } from '../hooks/adapter.ts';
import { currentPanes } from '../ipc/snapshot.ts';
import { GitHub } from '../repo/github.ts';
import { apiUrlOf, tokenFor } from '../repo/hosts.ts';
import type { Settings } from '../settings/table.ts';
import { readAnswer } from '../summarize/answer.ts';
import type { Backend } from '../summarize/backend.ts';
import { callModel } from '../summarize/call.ts';
import { chooseBackend } from '../summarize/choose-backend.ts';
import type { Entry } from '../summarize/conversation.ts';
import { Doubt, orDoubt } from '../summarize/doubt.ts';
import { buildPrompt } from '../summarize/prompt.ts';
import { stateDir } from '../system/paths.ts';
import { makePrivateDir } from '../system/write.ts';
import { clean } from '../text/clean.ts';
import { messageOf } from '../text/display.ts';
import { type Finding, fault, note, ok } from '../text/finding.ts';
import { repositoryOf } from './github.ts';

const MADE_UP: Entry[] = [
  { kind: 'user', text: 'Move the billing webhooks to the retry queue' },
  { kind: 'step', text: 'Run the idempotency tests' },
  { kind: 'agent', text: 'The handler now uses the queue. Two idempotency tests still fail.' },
];

/** Tries the first of the agents that has a way to a model. Those that are running come first. */
export async function tryModel(agents: Adapter[], settings: Settings): Promise<Finding[]> {
  if (!settings['summary.enabled'] || settings['summary.backend'] === 'none')
    return [note('The settings allow no model call, so none was made')];
  const panes = currentPanes();
  const paneOf = (agent: Adapter) => panes.find((pane) => pane.agent === agent.name);
  const used = agents.filter(
    (agent) => agents.length === 1 || settings['summary.backend'] === 'api' || existsSync(agent.configDir()),
  );
  const findings: Finding[] = [];
  for (const agent of new Set([...agents.filter(paneOf), ...used])) {
    const subject = {
      pid: process.pid,
      args: [],
      cwd: process.cwd(),
      model: paneOf(agent)?.facts.model,
      settings,
    };
    const backend = await orDoubt(async () =>
      chooseBackend(agent, { ...subject, payload: (await agent.trialPayload?.()) ?? {} }),
    );
    if (!(backend instanceof Doubt)) return [...findings, ...(await call(agent, backend))];
    findings.push(note(`No model is asked for ${agent.label}: ${backend.message}`, backend.fix));
  }
  return findings.length > 0 ? findings : [note('No agent is set up, so no model call was made')];
}

async function call({ name, label }: Adapter, backend: Backend): Promise<Finding[]> {
  makePrivateDir(stateDir());
  const elapsed = stopwatch();
  const outcome = await callModel(
    name,
    backend,
    buildPrompt({ entries: MADE_UP, finished: true }),
    readAnswer,
  );
  const route = `${label} summaries use ${outcome.backend}${backend.endpoint ? ` at ${backend.endpoint}` : ''}`;
  if ('error' in outcome)
    return [
      fault(
        `${route}, which failed after ${elapsed()}: ${clean(outcome.error, 300)}`,
        "check the agent's login, or set summary.model or summary.backend",
      ),
    ];
  const { goal, label: tab, progress } = outcome.value;
  return [
    ok(`${route}, which answered in ${elapsed()}`),
    ...(outcome.rejected.length > 0
      ? [note(`It goes without ${outcome.rejected.join(' and ')}, which did not work there`)]
      : []),
    ok(`The answer: [${tab}] ${goal}. ${progress}`),
  ];
}

/** Asks for this folder's repository, or else for the rate limit, which costs none of it. */
export async function tryGitHub(settings: Settings): Promise<Finding[]> {
  if (!settings['github.enabled']) return [note('GitHub is off, so no request was made')];
  const found = await repositoryOf(process.cwd(), settings).catch(() => undefined);
  const repository = found && apiUrlOf(found.host, settings) ? found : undefined;
  const host = repository?.host ?? 'github.com';
  const [apiUrl = '', token] = [apiUrlOf(host, settings), await tokenFor(host)];
  const github = new GitHub(apiUrl, token, {});
  const route = `GitHub at ${new URL(apiUrl).origin}, ${token ? 'with a' : 'with no'} token,`;
  const elapsed = stopwatch();
  try {
    const answer = repository
      ? await github
          .get(repository, '', z.object({}))
          .then(() => `${repository.owner}/${repository.repo} can be read`)
      : `${await github.requestsLeft()} requests are left this hour`;
    return [ok(`${route} answered in ${elapsed()}: ${answer}`)];
  } catch (error) {
    const fix = `check the network, and run: gh auth login --hostname ${host}`;
    return [fault(`${route} failed after ${elapsed()}: ${clean(messageOf(error), 300)}`, fix)];
  }
}

function stopwatch(): () => string {
  const start = performance.now();
  return () => `${Math.round(performance.now() - start)} ms`;
}
