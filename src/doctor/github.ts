import { readCheckout } from '../repo/branch.ts';
import { fundsOf } from '../repo/budget.ts';
import { type Health, type Outcome, readHealth, readOthersHealth } from '../repo/health.ts';
import { apiUrlOf, tokenFor } from '../repo/hosts.ts';
import { readPushedBranch } from '../repo/remote.ts';
import type { Repository } from '../repo/remote-url.ts';
import type { Settings } from '../settings/table.ts';
import { clean } from '../text/clean.ts';
import { formatClock, messageOf } from '../text/display.ts';
import { type Finding, fault, note, ok } from '../text/finding.ts';

// A token that has been replaced leaves its record behind.
const OTHER_TOKENS_MS = 3_600_000;

/** Goes by the last real request, so that it spends none of the rate limit. */
export async function checkGitHub(settings: Settings): Promise<Finding[]> {
  if (!settings['github.enabled']) return [note('GitHub is off')];
  const hosts = new Set(['github.com', ...Object.keys(settings['github.hosts'])]);
  const findings: Finding[] = [];
  try {
    const here = await repositoryOf(process.cwd(), settings);
    if (here) hosts.add(here.host);
  } catch (error) {
    findings.push(note(`git fails in this folder, so no branch shows here: ${clean(messageOf(error), 300)}`));
  }
  return findings.concat(...(await Promise.all([...hosts].map((host) => checkHost(host, settings)))));
}

export async function repositoryOf(cwd: string, settings: Settings): Promise<Repository | undefined> {
  const checkout = await readCheckout(cwd);
  const isGitHub = (host: string) => !!apiUrlOf(host, settings);
  return checkout && (await readPushedBranch(cwd, checkout.name, isGitHub))?.head;
}

async function checkHost(host: string, settings: Settings): Promise<Finding[]> {
  if (!apiUrlOf(host, settings))
    return [
      note(`${host} is not known to be GitHub, and gets no requests`, 'if it is, add it to github.hosts'),
    ];
  const token = await tokenFor(host);
  const health = readHealth(host, token);
  const refusals = Object.entries(health?.refusals ?? {});
  return [
    checkToken(host, token, health),
    ...checkBudget(host, token, health),
    ...refusals.map(([name, outcome]) => describeRefusal(`${host}/${name}`, outcome)),
    ...readOthersHealth(host, token).flatMap((other) => checkOtherToken(host, other)),
  ];
}

function checkToken(host: string, token: string | undefined, health: Health | undefined): Finding {
  const login = `gh auth login --hostname ${host}`;
  if (health?.status === 401)
    return fault(`${host} refused the token`, `${login}, or correct the token variable`);
  if (health?.error) return describeFailure(host, health);
  if (!token)
    return note(
      `No token for ${host}, so only public pull requests show, and failed checks can show late`,
      login,
    );
  if (!health) return ok(`A token for ${host} is there; no request has been made yet`);
  const wasRefused = Object.keys(health.refusals).length > 0;
  return ok(`A token for ${host} is there${wasRefused ? '' : ', and the last request worked'}`);
}

function checkBudget(host: string, token: string | undefined, health: Health | undefined): Finding[] {
  const funds = fundsOf(health?.spent, !!token, Date.now());
  if (funds === 'ample') return [];
  const effect = funds === 'low' ? 'are polled only every 5 minutes' : 'are not polled';
  return [note(`Pending checks on ${host} ${effect} for now, to stay within the hourly budget of requests`)];
}

function checkOtherToken(host: string, health: Health): Finding[] {
  const isRecent = ({ pausedUntil }: Outcome) => Date.now() - pausedUntil < OTHER_TOKENS_MS;
  const refusals = Object.entries(health.refusals).filter(([, outcome]) => isRecent(outcome));
  return [
    ...(isRecent(health) ? [describeFailure(host, health)] : []),
    ...refusals.map(([name, outcome]) => describeRefusal(`${host}/${name}`, outcome)),
  ].map((finding) => ({ ...finding, text: `In a pane with another token or none: ${finding.text}` }));
}

function describeFailure(host: string, { pausedUntil, error }: Outcome): Finding {
  return note(
    `The last request to ${host} failed, and the next waits until ${formatClock(pausedUntil)}: ${error}`,
  );
}

function describeRefusal(repository: string, { status, error = '' }: Outcome): Finding {
  if (status === 404)
    return note(
      `${repository} is gone, or hidden from the token`,
      'correct the remote, or give the token access',
    );
  return note(
    `${repository} refused the last request (${status}), and only that repository pauses: ${error}`,
    /SAML|SSO/.test(error) ? "authorise the token for the organisation's single sign-on" : undefined,
  );
}
