import { createHash } from 'node:crypto';
import { sendJson, serve } from './server.js';

export const pull = (number, { owner = 'acme', ref = 'feature', sha = 'abc', ...fields } = {}) => ({
  number,
  state: 'open',
  html_url: `https://github.com/acme/shop/pull/${number}`,
  head: { ref, sha, repo: { owner: { login: owner } } },
  ...fields,
});

/**
 * A GitHub with ETags and pages. `pulls`, `moved` and `refuse` are by repository, and `pullsWith` is by commit.
 * `fail` takes over every answer, and `failAt` those whose path ends in one of its keys.
 */
export async function startGitHub() {
  const github = await serve(({ url: path, headers }, response) => {
    if (github.fail) return github.fail(response);
    const url = new URL(path, github.url);
    const [, repo, rest] = url.pathname.match(/repos\/([^/]+\/[^/]+)(.*)/);
    if (github.failAt[rest.split('/').at(-1)]) return github.failAt[rest.split('/').at(-1)](response);
    if (github.refuse[repo]) return github.refuse[repo](response);
    const location = decodeURIComponent(path).replace(repo, github.moved[repo]);
    if (github.moved[repo]) return sendJson(response, {}, 301, { location });
    const links = {};
    const body = answer(repo, rest, url.searchParams, (items) => pageOf(items, url, links));
    if (!body) return sendJson(response, { message: 'Not Found' }, 404);
    const etag = `"${createHash('md5').update(JSON.stringify(body)).digest('hex')}"`;
    if (headers['if-none-match'] === etag) return response.writeHead(304).end();
    return sendJson(response, body, 200, { etag, ...links });
  });

  function pageOf(items, url, links) {
    const page = Number(url.searchParams.get('page') ?? 1);
    const next = new URL(url.pathname + url.search, github.linkHost ?? github.url);
    next.searchParams.set('page', page + 1);
    if (items.length > page * github.pageSize) links.link = `<${next}>; rel="next"`;
    return items.slice((page - 1) * github.pageSize, page * github.pageSize);
  }

  function answer(repo, rest, query, page) {
    const { runs, statuses, workflows, parent } = github;
    const pulls = github.pulls[repo] ?? [];
    const label = ({ head }) => `${head.repo.owner.login}:${head.ref}`;
    if (rest === '') return { full_name: repo, parent };
    if (rest === '/pulls') return page(pulls.filter((each) => label(each) === query.get('head')));
    if (rest.endsWith('/reviews')) return page(github.reviews);
    if (rest.startsWith('/pulls/')) return pulls.find(({ number }) => rest === `/pulls/${number}`);
    if (rest.endsWith('/pulls')) return github.pullsWith[rest.split('/')[2]];
    if (rest.endsWith('/check-runs')) return { total_count: runs.length, check_runs: page(runs) };
    if (rest.endsWith('/status'))
      return { state: 'pending', total_count: statuses.length, statuses: page(statuses) };
    return rest === '/actions/runs' && workflows && { workflow_runs: page(workflows) };
  }

  return Object.assign(github, {
    pulls: {},
    pullsWith: {},
    moved: {},
    refuse: {},
    failAt: {},
    reviews: [],
    runs: [{ status: 'completed', conclusion: 'success' }],
    statuses: [],
    pageSize: 100,
  });
}
