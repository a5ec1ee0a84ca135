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

/** Why a pull request is looked up: a turn has done its work, checks are being watched, or anything else. */
const Occasion = z.enum(['turn', 'poll', 'glance']);
export type Occasion = z.infer<typeof Occasion>;

/** What it takes to follow the checks from one answer to the next. */
const Course = z.object({
  occasion: Occasion,
  askedAt: z.number(),
  /** When more than the pending checks was last asked for. */
  searchedAt: z.number(),
  /** The commit that this clone had last pushed. */
  pushed: z.optional(z.string()),
  /** The open pull request's commit, and when it was first seen there. */
  head: z.optional(z.object({ commit: z.string(), since: z.number() })),
  /** The lists that hold a pending check. */
  waitsOn: z.array(z.string()),
  /** The ids of the failed checks, with the named one first. */
  failures: z.array(z.string()),
});

const Answer = z.object({
  pr: z.nullish(PullRequest),
  commit: z.string(),
  freshUntil: z.number(),
  /** What was learnt without a token does not hold back a caller that has one. */
  hadToken: z.boolean(),
  responses: Responses,
  /** Absent from the answers that earlier releases saved. */
  course: z.optional(Course),
});
export type Answer = z.infer<typeof Answer>;

export function readAnswer(pushed: PushedBranch): Answer | undefined {
  const answer = Answer.safeParse(readJson(answerFile(pushed))).data;
  // An earlier release kept fewer fields of each response, and its ETags would vouch for those.
  return answer && !answer.course ? { ...answer, freshUntil: 0, responses: {} } : answer;
}

export function writeAnswer(pushed: PushedBranch, answer: Answer): void {
  writePrivate(answerFile(pushed), JSON.stringify(answer));
}

function answerFile({ branch, heads, bases, numbered }: PushedBranch): string {
  const question = JSON.stringify([branch, heads, bases, numbered]);
  return join(githubDir(), `${createHash('sha256').update(question).digest('hex')}.json`);
}
