// The parts of GitHub's pull request that are used.
import * as z from 'zod/mini';
import type { PullRequest } from '../state/view-parts.ts';

/** A field that the pull request is shown without, if it has an unknown shape. */
const extra = <Value>(schema: z.ZodMiniType<Value>) => z.catch(z.nullish(schema), undefined);

export const Pull = z.object({
  number: z.int(),
  state: z.string(),
  draft: z.nullish(z.boolean()),
  merged_at: z.nullish(z.string()),
  merge_commit_sha: z.nullish(z.string()),
  html_url: z.string(),
  head: z.object({
    ref: z.string(),
    sha: z.string(),
    repo: z.nullish(z.object({ owner: z.nullish(z.object({ login: z.string() })) })),
  }),
  base: z.nullish(
    z.object({
      sha: z.nullish(z.string()),
      repo: z.nullish(z.object({ default_branch: z.nullish(z.string()) })),
    }),
  ),
  requested_reviewers: extra(z.array(z.object({}))),
  requested_teams: extra(z.array(z.object({}))),
  // Lists leave these two out.
  mergeable: extra(z.boolean()),
  mergeable_state: extra(z.string()),
});
export type Pull = z.infer<typeof Pull>;

export function stateOf({ merged_at, state, draft }: Pull): PullRequest['state'] {
  if (merged_at) return 'merged';
  if (state !== 'open') return 'closed';
  return draft ? 'draft' : 'open';
}
