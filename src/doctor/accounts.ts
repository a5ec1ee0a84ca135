import { existsSync } from 'node:fs';
import { findAgent } from '../hooks/agents.ts';
import { readCheckout } from '../repo/branch.ts';
import { readHealth } from '../repo/cache.ts';
import { apiUrlOf, tokenFor } from '../repo/hosts.ts';
import { readPublished } from '../repo/remote.ts';
import type { Settings } from '../settings/table.ts';
import { keepsFailing, readLedger } from '../summarize/budget.ts';
import { expandHome } from '../system/paths.ts';
import { formatClock } from '../text/display.ts';
import { type Finding, fault, note, ok } from './finding.ts';

export function checkSummaries(settings: Settings): Finding[] {
  if (!settings['summary.enabled']) return [note('Summaries are off')];
  if (settings['summary.backend'] === 'none') return [note('Summaries are made without a model')];
  const { calls, tokens, agents } = readLedger();
  const cap = settings['summary.daily_calls'];
  const usage = `Summaries today: ${calls} of ${cap} calls, ${tokens} tokens (back end: ${settings['summary.backend']})`;
  const backends = Object.entries(agents).map(([name, health]) => {
    const text = `${findAgent(name)?.label ?? name} summaries use ${health.backend}`;
    if (!health.error) return ok(text);
    const failed = `${text}, whose last call failed at ${formatClock(health.at)}: ${health.error}`;
    const willLast = keepsFailing(health) || /^40[134]\b|log ?in/i.test(health.error);
    return willLast
      ? fault(failed, "check the agent's login, or set summary.model or summary.backend")
      : note(failed);
  });
  const exclusions = settings['summary.exclude'].map((folder) =>
    existsSync(expandHome(folder))
      ? ok(`Summaries are off in ${folder}`)
      : note(`summary.exclude names ${folder}, which does not exist`),
  );
  return [calls < cap ? ok(usage) : note(usage, 'raise summary.daily_calls'), ...backends, ...exclusions];
}

/** Goes by the last real request, so that it spends none of the rate limit. */
export async function checkGitHub(settings: Settings): Promise<Finding[]> {
  if (!settings['github.enabled']) return [note('GitHub is off')];
  const checkout = await readCheckout(process.cwd());
  const here = checkout && (await readPublished(process.cwd(), checkout.name))?.head.host;
  const hosts = new Set(['github.com', ...Object.keys(settings['github.hosts']), ...(here ? [here] : [])]);
  return Promise.all([...hosts].map((host) => checkHost(host, settings)));
}

async function checkHost(host: string, settings: Settings): Promise<Finding> {
  if (!apiUrlOf(host, settings))
    return note(
      `${host} is not known to be GitHub, and gets no requests`,
      'if it is, add it to github.hosts',
    );
  const login = `gh auth login --hostname ${host}`;
  const token = await tokenFor(host);
  const health = readHealth(host, token);
  if (health?.status === 401)
    return fault(`${host} refused the token`, `${login}, or correct the token variable`);
  if (health?.error)
    return note(
      `The last request to ${host} failed, and the next waits until ${formatClock(health.pausedUntil)}: ${health.error}`,
    );
  if (!token) return note(`No token for ${host}, so only public pull requests show`, login);
  return ok(
    `A token for ${host} is there${health ? ', and the last request worked' : '; no request has been made yet'}`,
  );
}
