// Summaries are saved by conversation, so that they return on resume.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { stateDir } from '../system/paths.ts';
import { readJson, statFile } from '../system/read.ts';
import { makePrivateDir, removeOlderThan, writePrivate } from '../system/write.ts';
import { ENTRY_KINDS } from './conversation.ts';
import { expireRunFolders } from './run-folders.ts';

const KEEP_MS = 30 * 86_400_000;
const Saved = z.object({
  goal: z.string(),
  label: z.optional(z.string()),
  /** Empty unless it is about a finished turn. */
  progress: z.string(),
  asksUser: z.optional(z.boolean()),
  /** The first turn of the task has not ended, so a better wording may still win. */
  provisional: z.optional(z.boolean()),
  /** The request that began the task, and its plan, as they were sent. */
  opening: z.optional(z.array(z.object({ kind: z.enum(ENTRY_KINDS), text: z.string() }))),
  /** The turn that it was made in, if that was still running. */
  turn: z.optional(z.string()),
  /** Hashes of all that it was made from, of the latest prompt in that, and of the latest when the goal was worded. */
  inputHash: z.optional(z.string()),
  promptHash: z.optional(z.string()),
  goalHash: z.optional(z.string()),
});
export type Saved = z.infer<typeof Saved>;

export const summariesDir = () => join(stateDir(), 'summaries');

export function summaryFile(agent: string, conversation: string): string {
  return join(summariesDir(), `${agent}-${conversation.replace(/[^\w-]/g, '_').slice(-120)}.json`);
}

export function loadSummary(agent: string, conversation: string | undefined): Saved | undefined {
  const file = summaryFile(agent, conversation ?? '');
  const isKept = Date.now() - (statFile(file)?.mtimeMs ?? 0) < KEEP_MS;
  return isKept ? Saved.safeParse(readJson(file)).data : undefined;
}

export function saveSummary(agent: string, conversation: string, saved: Saved): void {
  writePrivate(summaryFile(agent, conversation), JSON.stringify({ version: 1, ...saved }));
}

export function forgetSummary(agent: string, conversation = ''): void {
  rmSync(summaryFile(agent, conversation), { force: true });
}

/** Keeps the folders of an excluded conversation, which may be resumed from any other. */
export function saveFolders(agent: string, conversation: string, folders: string[]): void {
  makePrivateDir(summariesDir());
  writePrivate(`${summaryFile(agent, conversation)}.folders`, JSON.stringify(folders));
}

export function loadFolders(agent: string, conversation: string | undefined): string[] | undefined {
  return z.array(z.string()).safeParse(readJson(`${summaryFile(agent, conversation ?? '')}.folders`)).data;
}

export function expireSummaries(): void {
  removeOlderThan(summariesDir(), KEEP_MS);
  expireRunFolders();
}
