import gitUrlParse from 'git-url-parse';

export interface Repository {
  host: string;
  owner: string;
  repo: string;
}

export type HostTest = (host: string) => boolean;

/** GitHub ignores the case of names. */
export const fullName = ({ owner, repo }: Repository): string => `${owner}/${repo}`.toLowerCase();

/** The repository of the first URL that is on GitHub, or else of the first that names one at all. */
export async function locate(urls: string[], isGitHub: HostTest): Promise<Repository | undefined> {
  let first: Repository | undefined;
  for (const url of new Set(urls)) {
    const repository = await repositoryAt(url, isGitHub);
    if (repository && isGitHub(repository.host)) return repository;
    first ??= repository;
  }
  return first;
}

async function repositoryAt(url: string, isGitHub: HostTest): Promise<Repository | undefined> {
  const { resource, owner, name, protocol } = parseUrl(url) ?? {};
  if (!resource || !owner || !name) return undefined;
  const mayBeAlias = protocol === 'ssh' && !isGitHub(plainHost(resource));
  return { host: plainHost(mayBeAlias ? await resolveAlias(resource) : resource), owner, repo: name };
}

function parseUrl(url: string) {
  try {
    return gitUrlParse(url);
  } catch {
    // A remote may be a folder, or a word such as "no_push".
    return undefined;
  }
}

function plainHost(host: string): string {
  return host.toLowerCase().replace(/^(?:ssh|www)\.github\.com$/, 'github.com');
}

// People with two accounts name github.com by an alias from ~/.ssh/config. `ssh -G` makes no connection.
async function resolveAlias(host: string): Promise<string> {
  const { execa } = await import('execa');
  const { stdout } = await execa('ssh', ['-G', '--', host], {
    reject: false,
    timeout: 2000,
    stdin: 'ignore',
  });
  return stdout?.match(/^hostname (\S+)$/m)?.[1] ?? host;
}
