// What was last chosen for a conversation. Only a hook can see the agent's account, so doctor reads it here.
import * as z from 'zod/mini';
import { readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { hash } from '../text/hash.ts';
import type { Backend } from './backend.ts';
import { Doubt } from './doubt.ts';
import { summaryFile } from './saved.ts';

const Choice = z.object({
  route: z.optional(z.string()),
  doubt: z.optional(z.object({ reason: z.string(), fix: z.string() })),
  /** The first account and endpoint that were seen for this process, if it keeps them. */
  first: z.optional(z.object({ pid: z.number(), identity: z.string() })),
});
type Choice = z.infer<typeof Choice>;

const CHANGED = new Doubt(
  'its login or endpoint has been changed since the conversation began, and it may still use the old one',
  'restart the agent',
);

const choiceFile = (agent: string, conversation: string) => `${summaryFile(agent, conversation)}.choice`;

/** A name for a back end's account and endpoint that is safe to store. */
export function routeOf({ attempts, identity }: Backend): string {
  return hash([attempts[0]?.name, identity]);
}

/** Records the choice, and returns the back end if it may be asked. */
export function settleChoice(
  { agent, conversation, pid }: { agent: string; conversation: string; pid: number },
  offer: Backend | Doubt,
): Backend | undefined {
  const known = loadChoice(agent, conversation).first;
  const identity = !(offer instanceof Doubt) && offer.isFixedAtStart ? hash(offer.identity) : undefined;
  const first = known?.pid === pid ? known : identity ? { pid, identity } : undefined;
  const chosen = identity && identity !== first?.identity ? CHANGED : offer;
  const isDoubt = chosen instanceof Doubt;
  const choice = isDoubt
    ? { doubt: { reason: chosen.message, fix: chosen.fix } }
    : { route: routeOf(chosen) };
  writePrivate(choiceFile(agent, conversation), JSON.stringify({ ...choice, first } satisfies Choice));
  return isDoubt ? undefined : chosen;
}

export function loadChoice(agent: string, conversation = ''): Choice {
  return Choice.safeParse(readJson(choiceFile(agent, conversation))).data ?? {};
}
