// What `status` and the picker show. The snapshot holds it too, but takes several times as long to check.

import * as z from 'zod/mini';
import { number, text } from '../state/scalars.ts';
import { EVIDENCE, STATES } from '../state/states.ts';
import type { ListedView } from '../state/view.ts';
import { PullRequest, RateLimit } from '../state/view-parts.ts';
import { readJson } from '../system/read.ts';
import { runtimePath } from './runtime-files.ts';
import { serviceRuns } from './servers.ts';

const [state, textOrNull, numberOrNull] = [z.enum(STATES), z.nullable(text), z.nullable(number)];

const Views: z.ZodMiniType<ListedView[]> = z.array(
  z.object({
    pane: text,
    agent: text,
    conversation: textOrNull,
    state,
    detail: textOrNull,
    since: text,
    goal: textOrNull,
    progress: textOrNull,
    stepMinutes: numberOrNull,
    label: textOrNull,
    branch: textOrNull,
    pr: z.nullable(PullRequest),
    contextPercent: numberOrNull,
    contextTokens: numberOrNull,
    badge: state,
    evidence: z.enum(EVIDENCE),
    cwd: textOrNull,
    cost: numberOrNull,
    tokens: numberOrNull,
    limits: z.nullable(z.record(text, RateLimit)),
    checkout: textOrNull,
  }),
);

export const viewsFile = (): string => runtimePath('views.json');

/** The views, or none while no service keeps them true. */
export function currentViews(): ListedView[] {
  return (serviceRuns() && Views.safeParse(readJson(viewsFile())).data) || [];
}
