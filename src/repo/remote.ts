import gitUrlParse from 'git-url-parse';
import { git } from './branch.ts';

export interface Repository {
  host: string;
  owner: string;
  repo: string;
}

/** Where a branch is pushed, and so where its pull request may be. */
export interface Published {
  head: Repository;
  /** The branch's name there. */
  ref: string;
  commit: string;
  upstream?: Repository;
  /** Known when the branch tracks refs/pull/N/head. */
  number?: number;
  defaultBranch?: string;
}

export async function readPublished(cwd: string, branch: string): Promise<Published | undefined> {
  const [config, refs] = await Promise.all([
    git(cwd, 'config', '--list'),
    git(
      cwd,
      'for-each-ref',
      '--format=%(refname) %(objectname) %(symref)',
      `refs/heads/${branch}`,
      'refs/remotes/*/HEAD',
    ),
  ]);
  const valueAfter = (text: string, start: string) =>
    text
      .split('\n')
      .findLast((line) => line.startsWith(start))
      ?.slice(start.length);
  const setting = (name: string) => valueAfter(config, `${name}=`);
  const remotes = [...config.matchAll(/^remote\.(.+?)\.url=/gm)].map(([, name]) => name ?? '');
  const tracked = setting(`branch.${branch}.remote`);
  // A branch started from upstream/main tracks upstream, but is pushed to the fork.
  const merge = setting(`branch.${branch}.merge`)?.replace(/^refs\/heads\//, '');
  const defaultOf = (remote?: string) =>
    valueAfter(refs, `refs/remotes/${remote}/HEAD `)?.split(`refs/remotes/${remote}/`)[1];
  const tracksItself =
    merge && tracked !== '.' && ![defaultOf(tracked), 'main', 'master', 'develop', 'trunk'].includes(merge);
  const pushedTo = [
    setting(`branch.${branch}.pushremote`),
    setting('remote.pushdefault'),
    tracksItself && tracked,
  ];
  const remote = pushedTo.find(Boolean) || remotes.find((name) => name === 'origin') || remotes[0];
  const commit = valueAfter(refs, `refs/heads/${branch} `)?.split(' ')[0];
  // A pull request checked out from a fork has a URL in place of a remote's name.
  const locate = async (name: string) =>
    parseRemote(remotes.includes(name) ? await git(cwd, 'remote', 'get-url', name) : name);
  const head = remote && (await locate(remote));
  if (!head || !commit) return undefined;
  const base = ['upstream', 'origin'].find((name) => name !== remote && remotes.includes(name));
  const number = Number(merge?.match(/^refs\/pull\/(\d+)\/head$/)?.[1]) || undefined;
  return {
    head,
    ref: tracksItself && tracked === remote && !number ? merge : branch,
    commit,
    upstream: base ? await locate(base) : undefined,
    number,
    defaultBranch: defaultOf(remote),
  };
}

async function parseRemote(url: string): Promise<Repository | undefined> {
  try {
    const { resource, owner, name, protocol } = gitUrlParse(url);
    if (!resource || !owner || !name) return undefined;
    const host = protocol === 'ssh' && resource !== 'github.com' ? await resolveAlias(resource) : resource;
    return {
      host: host.toLowerCase().replace(/^(?:ssh|www)\.github\.com$/, 'github.com'),
      owner,
      repo: name,
    };
  } catch {
    return undefined;
  }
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
