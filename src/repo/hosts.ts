// Which hosts are GitHub, and the token that belongs to each.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Settings } from '../settings/table.ts';
import { configHome } from '../system/paths.ts';
import { readText } from '../system/read.ts';

/** Undefined for a host that is not known to be GitHub, which then gets no request. */
export function apiUrlOf(host: string, settings: Settings): string | undefined {
  if (Object.hasOwn(settings['github.hosts'], host))
    return settings['github.hosts'][host]?.replace(/\/$/, '');
  const { GH_HOST, GITHUB_API_URL, GITHUB_SERVER_URL = 'https://github.com' } = process.env;
  // GitHub Actions sets this pair.
  if (GITHUB_API_URL && URL.canParse(GITHUB_SERVER_URL) && new URL(GITHUB_SERVER_URL).hostname === host)
    return GITHUB_API_URL;
  if (host === 'github.com' || host.endsWith('.ghe.com')) return `https://api.${host}`;
  return host === GH_HOST || ghHosts().includes(host) ? `https://${host}/api/v3` : undefined;
}

/** The same for any two processes that reach GitHub by the same route and with the same tokens. */
export function accountId(): string {
  const chosen = /^(GH|GITHUB)_(.*TOKEN|HOST|CONFIG_DIR|API_URL|SERVER_URL)$|_PROXY$|^NODE_EXTRA_CA_CERTS$/i;
  const variables = Object.entries(process.env).filter(([name, value]) => value && chosen.test(name));
  const text = JSON.stringify([configHome(), variables.sort()]);
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

export async function tokenFor(host: string): Promise<string | undefined> {
  return tokenFromVariables(host) || tokenFromGh(host);
}

// GH_HOST says which host the variables are for. github.com's never go to another by default.
function tokenFromVariables(host: string): string | undefined {
  const { GH_HOST, GH_TOKEN, GITHUB_TOKEN, GH_ENTERPRISE_TOKEN, GITHUB_ENTERPRISE_TOKEN } = process.env;
  const cloudHost = GH_HOST?.endsWith('.ghe.com') ? GH_HOST : 'github.com';
  if (host === cloudHost) return GH_TOKEN || GITHUB_TOKEN;
  if (host === 'github.com' || host.endsWith('.ghe.com')) return undefined;
  return !GH_HOST || host === GH_HOST ? GH_ENTERPRISE_TOKEN || GITHUB_ENTERPRISE_TOKEN : undefined;
}

async function tokenFromGh(host: string): Promise<string | undefined> {
  const { execa } = await import('execa');
  const env = {
    GH_TOKEN: undefined,
    GITHUB_TOKEN: undefined,
    GH_ENTERPRISE_TOKEN: undefined,
    GITHUB_ENTERPRISE_TOKEN: undefined,
  };
  const { failed, stdout } = await execa('gh', ['auth', 'token', '--hostname', host], {
    env,
    reject: false,
    timeout: 3000,
    stdin: 'ignore',
  });
  return (!failed && stdout.trim()) || undefined;
}

// The hosts that gh is logged in to are the top-level keys of this file.
function ghHosts(): string[] {
  const file = join(process.env.GH_CONFIG_DIR || join(configHome(), 'gh'), 'hosts.yml');
  return readText(file)?.match(/^[\w.-]+(?=:)/gm) ?? [];
}
