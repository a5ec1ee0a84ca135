import { readCheckout } from '../repo/branch.ts';
import { readHealth } from '../repo/cache.ts';
import { apiUrlOf, tokenFor } from '../repo/hosts.ts';
import { readPublished } from '../repo/remote.ts';
import type { Settings } from '../settings/table.ts';
import { formatClock } from '../text/display.ts';
import { type Finding, fault, note, ok } from './finding.ts';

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
