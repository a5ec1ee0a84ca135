import type { Adapter, Exchange } from '../hooks/adapter.ts';
import { withLock } from '../system/lock.ts';
import { readText } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { messageOf } from '../text/display.ts';
import { readAnswer } from './answer.ts';
import { chooseBackend, type Subject } from './backend.ts';
import { recordCall, reserveCall } from './budget.ts';
import { buildPrompt } from './prompt.ts';
import { loadSummary, type Summary, saveSummary, summaryFile } from './saved.ts';

export interface Job extends Subject {
  agent: Adapter;
  session: string;
  finished: boolean;
  /** Called when the job's turn comes, so that it reads the newest text. */
  exchanges(): Exchange[];
  publish(summary: Summary & { asksUser: boolean }): void;
}

/**
 * Makes one call at a time for a conversation. Of the jobs that wait meanwhile only the newest runs, so
 * calls are merged and the latest turn is never skipped.
 */
export async function summarize(job: Job): Promise<void> {
  if (job.settings['summary.backend'] === 'none') return;
  const file = summaryFile(job.agent.name, job.session);
  const ticket = `${process.pid}`;
  writePrivate(`${file}.newest`, ticket);
  await withLock(
    file,
    () => callModel(job),
    () => readText(`${file}.newest`) === ticket,
  );
}

async function callModel(job: Job): Promise<void> {
  const { agent, session, settings } = job;
  const exchanges = job.exchanges();
  const backend = exchanges.length > 0 ? await chooseBackend(agent, job) : undefined;
  if (!backend || !(await reserveCall(agent.name, settings['summary.daily_calls']))) return;
  const previous = loadSummary(agent.name, session);
  try {
    const { text, tokens } = await backend.ask(buildPrompt(exchanges, previous, job.finished));
    const summary = readAnswer(text, previous);
    saveSummary(agent.name, session, summary);
    job.publish(summary);
    await recordCall(agent.name, backend.name, { tokens });
  } catch (error) {
    await recordCall(agent.name, backend.name, { error: messageOf(error) });
  }
}
