import { isDeepStrictEqual } from 'node:util';
import { contained } from '../ipc/faults.ts';
import type { Settings } from '../settings/table.ts';
import { withLock } from '../system/lock.ts';
import { readText } from '../system/read.ts';
import { makePrivateDir, writePrivate } from '../system/write.ts';
import { hash } from '../text/hash.ts';
import { readAnswer, settleGoal } from './answer.ts';
import type { Subject, SummarizedAgent } from './backend.ts';
import { reserveCall } from './budget.ts';
import { callModel } from './call.ts';
import { chooseBackend } from './choose-backend.ts';
import { type Conversation, type Entry, withLatest } from './conversation.ts';
import { buildPrompt, type Material, openingOf } from './prompt.ts';
import { expireSummaries, loadSummary, type Saved, saveSummary, summariesDir, summaryFile } from './saved.ts';
import { routeOf, settleChoice } from './saved-choice.ts';
import { hashOfLatestPrompt, isUndone } from './standing.ts';

export interface Job extends Omit<Subject, 'settings'>, Pick<Material, 'finished' | 'branch' | 'root'> {
  agent: SummarizedAgent;
  conversation: string;
  turn?: string;
  /** What the hook has told, which the transcript may not hold yet. */
  latest?: Entry;
  /** The settings as they are now, since a job can wait long. Undefined when they allow no call. */
  currentSettings(): Settings | undefined;
  /** Called when the job's turn comes, so that it reads the newest text. */
  read(): Conversation;
  /** Without a summary when there is none to be had. */
  publish(summary?: Saved): void;
}

/**
 * Makes one call at a time for a conversation. Of the jobs that wait meanwhile only the newest runs, so
 * calls are merged and the latest turn is never skipped.
 */
export async function summarize(job: Job): Promise<void> {
  if (!job.currentSettings()) return job.publish();
  const file = summaryFile(job.agent.name, job.conversation);
  const ticket = `${process.pid}`;
  const isNewest = () => readText(`${file}.newest`) === ticket;
  makePrivateDir(summariesDir());
  writePrivate(`${file}.newest`, ticket);
  contained(expireSummaries);
  const hasRun = await withLock(
    file,
    () =>
      summaryFor(job)
        .then(job.publish)
        .then(() => true),
    isNewest,
  );
  if (!hasRun && isNewest()) throw new Error(`timed out waiting for the lock on ${file}`);
}

async function summaryFor(job: Job): Promise<Saved | undefined> {
  const { agent, conversation, finished, branch, root, turn } = job;
  const read = job.read();
  const entries = withLatest(read, job.latest);
  if (entries.length === 0) return undefined;
  const saved = loadSummary(agent.name, conversation);
  const inputHash = hash([finished, entries.map(({ kind, text }) => [kind, text])]);
  if (saved?.inputHash === inputHash) return saved;
  const previous = saved && !isUndone(saved, read) ? saved : undefined;
  const summary = await askModel(job, { entries, finished, previous, branch, root });
  const promptHash = hashOfLatestPrompt(read);
  const goalHash = summary?.goal === previous?.goal ? previous?.goalHash : promptHash;
  const made = { turn: finished ? undefined : turn, inputHash, promptHash, goalHash };
  // A summary that cannot be saved is still shown.
  if (summary) contained(() => saveSummary(agent.name, conversation, { ...summary, ...made }));
  return summary;
}

async function askModel(job: Job, material: Material): Promise<Saved | undefined> {
  const { agent, conversation, pid } = job;
  const settings = job.currentSettings();
  if (!settings) return undefined;
  const offer = await chooseBackend(agent, { ...job, settings });
  const backend = settleChoice({ agent: agent.name, conversation, pid }, offer);
  if (!backend || !(await reserveCall(routeOf(backend), settings['summary.daily_calls']))) return undefined;
  // The ledger has a lock to wait for too.
  if (!isDeepStrictEqual(job.currentSettings(), settings)) return undefined;
  const outcome = await callModel(agent.name, backend, buildPrompt(material), (text) =>
    summaryIn(text, material),
  );
  return 'value' in outcome ? outcome.value : undefined;
}

function summaryIn(text: string, material: Material): Saved {
  const { previous, finished } = material;
  const answer = readAnswer(text);
  const { isNewTask, ...goal } = settleGoal(answer, previous, finished);
  return {
    ...goal,
    progress: finished ? answer.progress : '',
    asksUser: finished && answer.asksUser,
    opening: openingOf(material, isNewTask),
  };
}
