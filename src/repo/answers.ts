// What GitHub last said of a branch, kept on disk for every pane to use.

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { PullRequest } from '../state/view-parts.ts';
import { readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { githubDir } from './cache.ts';
import type { PushedBranch } from './remote.ts';

/** By URL, its ETag, its next page and the part of its answer that is used. */
const Responses = z.record(
  z.string(),
  z.object({ etag: z.optional(z.string()), next: z.optional(z.string()), value: z.unknown() }),
);
export type Responses = z.infer<typeof Responses>;

const Answer = z.object({
  pr: z.nullish(PullRequest),
  commit: z.string(),
  freshUntil: z.number(),
  /** What was learnt without a token does not hold back a caller that has one. */
  hadToken: z.boolean(),
  responses: Responses,
});
export type Answer = z.infer<typeof Answer>;

export function readAnswer(pushed: PushedBranch): Answer | undefined {
  return Answer.safeParse(readJson(answerFile(pushed))).data;
}

export function writeAnswer(pushed: PushedBranch, answer: Answer): void {
  writePrivate(answerFile(pushed), JSON.stringify(answer));
}

function answerFile({ branch, heads, bases, numbered }: PushedBranch): string {
  const question = JSON.stringify([branch, heads, bases, numbered]);
  return join(githubDir(), `${createHash('sha256').update(question).digest('hex')}.json`);
}
