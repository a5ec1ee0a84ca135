// Summaries are saved by conversation, so that they return on resume.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { stateDir } from '../system/paths.ts';
import { readJson, statFile } from '../system/read.ts';
import { makePrivateDir, removeOlderThan, writePrivate } from '../system/write.ts';
import { expireRunFolders } from './run-folders.ts';

const KEEP_MS = 30 * 86_400_000;
const Saved = z.object({ goal: z.string(), progress: z.string() });
export type Summary = z.infer<typeof Saved>;

export const summariesDir = () => join(stateDir(), 'summaries');

export function summaryFile(agent: string, conversation: string): string {
  return join(summariesDir(), `${agent}-${conversation.replace(/[^\w-]/g, '_').slice(-120)}.json`);
}

export function loadSummary(agent: string, conversation: string | undefined): Summary | undefined {
  const file = summaryFile(agent, conversation ?? '');
  const isKept = Date.now() - (statFile(file)?.mtimeMs ?? 0) < KEEP_MS;
  return isKept ? Saved.safeParse(readJson(file)).data : undefined;
}

export function saveSummary(agent: string, conversation: string, { goal, progress }: Summary): void {
  writePrivate(summaryFile(agent, conversation), JSON.stringify({ version: 1, goal, progress }));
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
