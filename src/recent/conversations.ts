// What is kept of a conversation so that it can be opened again. Each has a file, so services need no lock.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod/mini';
import { maybeText, text } from '../state/scalars.ts';
import { recentDir } from '../system/paths.ts';
import { namesIn, readJson } from '../system/read.ts';
import { makePrivateDir, writePrivate } from '../system/write.ts';
import { hash } from '../text/hash.ts';

const VERSION = 1;
const LATEST_DATE = 8.64e15;

/** An agent would take an id that starts with a dash for a flag. */
export const USABLE_ID = /^(?!-)\P{Cc}{1,200}$/u;

const PastConversation = z.object({
  agent: text,
  id: text.check(z.regex(USABLE_ID)),
  goal: text,
  /** Where it began, since agents look for a conversation among those of the folder that they start in. */
  cwd: text.check(z.startsWith('/')),
  branch: maybeText,
  /** Everywhere that it has worked, for an exclusion that is set later. */
  folders: z.array(text),
  /** The variables that led its agent to other folders than the default ones. */
  variables: z.record(text, text),
  /** When its latest turn started or ended. */
  activeAt: z.number().check(z.gte(0), z.lte(LATEST_DATE)),
});
export type PastConversation = z.infer<typeof PastConversation>;

const Stored = z.object({ version: z.literal(VERSION), conversation: PastConversation });

export const conversationsDir = (): string => join(recentDir(), 'conversations');

/** Names a conversation in a word that is safe as a file's name, whatever its id holds. */
export const keyOf = ({ agent, id }: { agent: string; id: string }): string => hash([agent, id]);

const fileOf = (key: string) => join(conversationsDir(), `${key}.json`);

export function loadConversation(key: string): PastConversation | undefined {
  const conversation = Stored.safeParse(readJson(fileOf(key))).data?.conversation;
  // A copy under another name could be listed but never forgotten.
  return conversation && keyOf(conversation) === key ? conversation : undefined;
}

/** Newest first. A damaged file, or one of another version, is passed over. */
export function loadConversations(): PastConversation[] {
  return namesIn(conversationsDir())
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => loadConversation(basename(name, '.json')) ?? [])
    .sort((a, b) => b.activeAt - a.activeAt);
}

export function saveConversation(conversation: PastConversation): void {
  makePrivateDir(conversationsDir());
  writePrivate(fileOf(keyOf(conversation)), JSON.stringify({ version: VERSION, conversation }));
}

export function forgetConversation(key: string): void {
  rmSync(fileOf(key), { force: true });
}
