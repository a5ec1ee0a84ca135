import { isDeepStrictEqual } from 'node:util';
import { contained } from '../ipc/faults.ts';
import type { Settings } from '../settings/table.ts';
import { withLock } from '../system/lock.ts';
import { readText } from '../system/read.ts';
import { makePrivateDir, writePrivate } from '../system/write.ts';
import { messageOf } from '../text/display.ts';
import { readAnswer } from './answer.ts';
import type { Backend, Subject, SummarizedAgent } from './backend.ts';
import { recordCall, reserveCall } from './budget.ts';
import { chooseBackend } from './choose-backend.ts';
import type { Exchange } from './conversation.ts';
import { buildPrompt } from './prompt.ts';
import {
  expireSummaries,
  loadSummary,
  type Summary,
  saveSummary,
  summariesDir,
  summaryFile,
} from './saved.ts';
import { routeOf, settleChoice } from './saved-choice.ts';

export interface Job extends Omit<Subject, 'settings'> {
  agent: SummarizedAgent;
  conversation: string;
  finished: boolean;
  /** The settings as they are now, since a job can wait long. Undefined when they allow no call. */
  currentSettings(): Settings | undefined;
  /** Called when the job's turn comes, so that it reads the newest text. */
  exchanges(): Exchange[];
  publish(summary: Summary & { asksUser: boolean }): void;
}

/**
 * Makes one call at a time for a conversation. Of the jobs that wait meanwhile only the newest runs, so
 * calls are merged and the latest turn is never skipped.
 */
export async function summarize(job: Job): Promise<void> {
  if (!job.currentSettings()) return;
  const file = summaryFile(job.agent.name, job.conversation);
  const ticket = `${process.pid}`;
  const isNewest = () => readText(`${file}.newest`) === ticket;
  makePrivateDir(summariesDir());
  writePrivate(`${file}.newest`, ticket);
  contained(expireSummaries);
  const hasRun = await withLock(file, () => takeTurn(job).then(() => true), isNewest);
  if (!hasRun && isNewest()) throw new Error(`timed out waiting for the lock on ${file}`);
}

async function takeTurn(job: Job): Promise<void> {
  const { agent, conversation, pid } = job;
  const settings = job.currentSettings();
  const exchanges = job.exchanges();
  if (!settings || exchanges.length === 0) return;
  const offer = await chooseBackend(agent, { ...job, settings });
  const backend = settleChoice({ agent: agent.name, conversation, pid }, offer);
  if (!backend || !(await reserveCall(routeOf(backend), settings['summary.daily_calls']))) return;
  // The ledger has a lock to wait for too.
  if (isDeepStrictEqual(job.currentSettings(), settings)) await callModel(job, backend, exchanges);
}

async function callModel(job: Job, backend: Backend, exchanges: Exchange[]): Promise<void> {
  const { agent, conversation } = job;
  const previous = loadSummary(agent.name, conversation);
  const call = { agent: agent.name, backend: backend.name };
  const outcome = await backend
    .ask(buildPrompt(exchanges, previous, job.finished))
    .then(({ text, tokens }) => ({ summary: readAnswer(text, previous), tokens }))
    .catch((error) => ({ error: messageOf(error) }));
  if ('error' in outcome) return recordCall(routeOf(backend), { ...call, ...outcome });
  // A fault of this machine is none of the model's, and must not pause its calls.
  contained(() => saveSummary(agent.name, conversation, outcome.summary));
  contained(() => job.publish(outcome.summary));
  await recordCall(routeOf(backend), { ...call, tokens: outcome.tokens });
}
