// tmux matches each title against the agents' patterns itself, so that a spinner's frames start no process.
import type { Adapter } from '../../hooks/adapter.ts';
import { AGENTS } from '../../hooks/agents.ts';
import type { Pane } from '../../state/pane.ts';
import type { LiveStatus } from '../../state/parts.ts';
import { type Format, matches, variable, when } from '../../tmux/format.ts';

const SIGNS = ['busy', 'waiting', 'ready', 'named'] as const;

/** Expands to a word such as `AGENT.busy` for each of the agent's patterns that the pane's title matches. */
export function titleSignsOf({ name, titles, sessionFiles }: Adapter): Format {
  return [...SIGNS.map((sign) => [sign, titles?.[sign]]), ['list', sessionFiles?.listTitle]]
    .map(([sign, pattern]) =>
      pattern ? when(matches(pattern, variable('pane_title')), `${name}.${sign} `) : '',
    )
    .join('');
}

export const TITLE_SIGNS = AGENTS.map(titleSignsOf).join('');

export function hasSign(agent: Adapter, signs: string[], sign: (typeof SIGNS)[number]): boolean {
  return signs.includes(`${agent.name}.${sign}`);
}

/** `hadOne` says that an earlier title has matched, and so that this agent does set them. */
export function liveStatusByTitle(agent: Adapter, signs: string[], hadOne: boolean): LiveStatus | null {
  if (!agent.titles) return null;
  const says = (['waiting', 'busy', 'ready'] as const).find((sign) => hasSign(agent, signs, sign));
  if (says) return { says, lag: agent.titles.lag };
  return hadOne && !agent.titles.ready ? { says: 'ready', lag: agent.titles.lag } : null;
}

/** Whether its title has been busy with something that no hook has told of, such as a command of the user's. */
export function ranCommand({ evidence, activity }: Pane, now: number): boolean {
  const { liveStatus, turn, turnAt, tasks } = activity;
  if (evidence !== 'hooks' || liveStatus?.says !== 'busy' || turn === 'running' || tasks.length > 0)
    return false;
  return liveStatus.at > turnAt + liveStatus.lag && now - liveStatus.at > liveStatus.lag;
}
