import { createHash } from 'node:crypto';
import { sendJson, serve } from './server.js';

export const pull = (number, { owner = 'acme', ref = 'feature', sha = 'abc', ...fields } = {}) => ({
  number,
  state: 'open',
  html_url: `https://github.com/acme/shop/pull/${number}`,
  head: { ref, sha, repo: { owner: { login: owner } } },
  ...fields,
});

/** A GitHub with ETags. `pulls` is by repository, and `fail` takes over every answer. */
export async function startGitHub() {
  const github = await serve(({ url, headers }, response) => {
    if (github.fail) return github.fail(response);
    const { pathname } = new URL(url, github.url);
    const [, repo, rest] = pathname.match(/repos\/([^/]+\/[^/]+)(.*)/);
    const body = answer(repo, rest);
    const etag = `"${createHash('md5').update(JSON.stringify(body)).digest('hex')}"`;
    if (headers['if-none-match'] === etag) return response.writeHead(304).end();
    return sendJson(response, body, 200, { etag });
  });

  function answer(repo, rest) {
    if (rest === '/pulls') return github.pulls[repo] ?? [];
    if (rest.startsWith('/pulls/'))
      return github.pulls[repo].find(({ number }) => rest === `/pulls/${number}`);
    if (rest.endsWith('/check-runs')) return { check_runs: github.runs };
    if (rest.endsWith('/status')) return { state: 'pending', total_count: 0 };
    return { parent: github.parent };
  }
  return Object.assign(github, { pulls: {}, runs: [{ status: 'completed', conclusion: 'success' }] });
}
