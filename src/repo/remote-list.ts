import type { Config } from './clone.ts';
import { gitLines } from './git.ts';
import { type HostTest, locate, type Repository } from './remote-url.ts';

export type Direction = 'fetch' | 'push';

export interface Remotes {
  names: string[];
  /** Takes a remote's name, or the URL that `gh pr checkout` puts in its place. */
  repositoryOf(remote: string, direction: Direction): Promise<Repository | undefined>;
}

export async function readRemotes(cwd: string, config: Config, isGitHub: HostTest): Promise<Remotes> {
  const listed = (await gitLines(cwd, 'remote', '-v')).flatMap((line) => {
    const [, name, url, direction] = line.match(/^(.+)\t(.+) \((fetch|push)\)/) ?? [];
    return name && url ? [{ name, url, direction }] : [];
  });
  const names = [...new Set(listed.map(({ name }) => name))];

  // git lists URLs after insteadOf, which may lead to a mirror, so those in the config are tried too.
  const urlsOf = (remote: string, direction: Direction): string[] => [
    ...listed.filter((each) => each.name === remote && each.direction === direction).map(({ url }) => url),
    ...(direction === 'push'
      ? [...config(`remote.${remote}.pushurl`), ...urlsOf(remote, 'fetch')]
      : config(`remote.${remote}.url`)),
  ];

  // Locating a URL can start ssh, so each is done once.
  const located = new Map<string, Promise<Repository | undefined>>();
  function repositoryOf(remote: string, direction: Direction) {
    const urls = [...new Set(names.includes(remote) ? urlsOf(remote, direction) : [remote])];
    const repository = located.get(`${urls}`) ?? locate(urls, isGitHub);
    located.set(`${urls}`, repository);
    return repository;
  }
  return { names, repositoryOf };
}
