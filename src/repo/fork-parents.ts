import * as z from 'zod/mini';
import type { GitHub } from './github.ts';
import { unlessHidden } from './github-error.ts';
import type { Repository } from './remote-url.ts';

const Named = z.object({
  full_name: z.nullish(z.string()),
  name: z.nullish(z.string()),
  owner: z.nullish(z.object({ login: z.string() })),
});
const Details = z.extend(Named, { parent: z.nullish(Named), source: z.nullish(Named) });

interface ForkParents {
  /** Under the name that it has now. */
  current: Repository;
  /** What it was forked from, and the first repository of that chain. */
  parents: Repository[];
}

export async function readForkParents(github: GitHub, repository: Repository): Promise<ForkParents> {
  const details = await github.get(repository, '', Details).catch(unlessHidden);
  const named = (fields?: z.infer<typeof Named> | null): Repository | undefined => {
    const [owner, repo] = fields?.full_name?.split('/') ?? [fields?.owner?.login, fields?.name];
    return owner ? { host: repository.host, owner, repo: repo ?? repository.repo } : undefined;
  };
  return {
    current: named(details) ?? repository,
    parents: [details?.parent, details?.source].flatMap((fields) => named(fields) ?? []),
  };
}
