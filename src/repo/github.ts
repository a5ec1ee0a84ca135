import { Octokit } from '@octokit/rest';
import * as z from 'zod/mini';
import { asFields } from '../text/json.ts';
import type { Responses } from './answers.ts';
import { GitHubError } from './github-error.ts';
import type { Repository } from './remote-url.ts';

const REQUEST_DEADLINE_MS = 10_000;
const LOOKUP_DEADLINE_MS = 30_000;
const MOST_REDIRECTS = 5;
const EXTRA_DEADLINE_MS = 3000;

/** GET requests to one host, each conditional on the last answer, under one deadline for them all. */
export class GitHub {
  /** The answers that this run used, which are the ones worth keeping. */
  readonly responses: Responses = {};
  /** How many of its requests count against the rate limit. */
  charged = 0;
  /** The answer that said to stop asking, if an extra got one. */
  limit: GitHubError | undefined;
  readonly #known: Responses;
  readonly #apiUrl: string;
  readonly #token: string | undefined;
  readonly #octokit: Octokit;
  readonly #only: string[] | undefined;
  #deadline = performance.now() + LOOKUP_DEADLINE_MS;

  /** With `only`, a known answer is taken on trust unless its path ends in one of those words. */
  constructor(apiUrl: string, token: string | undefined, known: Responses, only?: string[]) {
    const quiet = () => {};
    this.#known = known;
    this.#only = only;
    this.#apiUrl = apiUrl;
    this.#token = token;
    this.#octokit = new Octokit({
      auth: token,
      userAgent: 'paneline',
      log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    });
  }

  /** `path` is under the repository's own. */
  async get<Value>(repository: Repository, path: string, schema: z.ZodMiniType<Value>): Promise<Value> {
    return (await this.#page(this.#urlOf(repository, path), schema)).value;
  }

  async requestsLeft(): Promise<number> {
    const schema = z.object({ rate: z.object({ remaining: z.number() }) });
    return (await this.#page(new URL(`${this.#apiUrl}/rate_limit`), schema)).value.rate.remaining;
  }

  /** Every page of a list. */
  async pages<Page>(
    repository: Repository,
    path: string,
    schema: z.ZodMiniType<Page>,
    query: Record<string, string> = {},
  ): Promise<Page[]> {
    const pages = new Map<string, Page>();
    let url: URL | undefined = this.#urlOf(repository, path);
    url.search = `${new URLSearchParams({ ...query, per_page: '100' })}`;
    while (url && !pages.has(url.href)) {
      const { value, next }: { value: Page; next?: string } = await this.#page(url, schema);
      pages.set(url.href, value);
      url = next ? nextPageUrl(url, next) : undefined;
    }
    return [...pages.values()];
  }

  /** For what a pull request is shown without, and never waits long for. Undefined after any failure. */
  async extra<Value>(request: () => Promise<Value>): Promise<Value | undefined> {
    if (this.limit) return undefined;
    this.#deadline = performance.now() + EXTRA_DEADLINE_MS;
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      if (error.limitedUntil) this.limit = error;
      return undefined;
    }
  }

  #urlOf({ owner, repo }: Repository, path: string): URL {
    return new URL(`${this.#apiUrl}/repos/${encodeURIComponent(owner)}/${encodeURIComponent(repo)}${path}`);
  }

  async #page<Value>(url: URL, schema: z.ZodMiniType<Value>): Promise<{ value: Value; next?: string }> {
    const saved = this.responses[url.href] ?? this.#known[url.href];
    const known = saved && schema.safeParse(saved.value).success ? saved : undefined;
    const answer =
      (known && this.#isTrusted(url) ? undefined : await this.#request(url, known?.etag)) ?? known;
    const { success, data: value } = schema.safeParse(answer?.value);
    if (!success) throw new GitHubError(`the answer to ${url.pathname} is not one that GitHub gives`);
    this.responses[url.href] = { ...answer, value };
    return { value, next: answer?.next };
  }

  #isTrusted({ href, pathname }: URL): boolean {
    // One run asks nothing twice.
    return href in this.responses || this.#only?.every((word) => !pathname.endsWith(`/${word}`)) === true;
  }

  /** Undefined when nothing has changed. */
  async #request(url: URL, etag?: string, redirects = 0): Promise<Responses[string] | undefined> {
    const response = await this.#send(url, etag);
    if (!response) return undefined;
    const { status, headers, data } = response;
    if (status < 300)
      return { etag: headers.etag, next: headers.link?.match(/<([^<>]+)>;\s*rel="next"/)?.[1], value: data };
    const moved = URL.parse(headers.location ?? '', url.href);
    if (moved?.origin !== url.origin) throw new GitHubError('it redirects to another host', status);
    if (redirects === MOST_REDIRECTS) throw new GitHubError('it redirects without end', status);
    return this.#request(moved, etag, redirects + 1);
  }

  async #send({ origin, pathname, searchParams }: URL, etag?: string) {
    const timeLeft = Math.max(0, Math.round(this.#deadline - performance.now()));
    const signal = AbortSignal.timeout(Math.min(REQUEST_DEADLINE_MS, timeLeft));
    this.charged++;
    try {
      // Octokit takes the ":branch" of a URL for a placeholder, so the query is encoded afresh.
      const query = searchParams.size > 0 ? `?${searchParams}` : '';
      return await this.#octokit.request(`GET ${origin}${pathname}${query}`, {
        headers: etag ? { 'if-none-match': etag } : {},
        request: { redirect: 'manual', signal },
      });
    } catch (error) {
      if (asFields(error).status !== 304) throw GitHubError.from(error, this.#token);
      // GitHub lets "not modified" go free only with a token.
      if (this.#token) this.charged--;
      return undefined;
    }
  }
}

// Behind a proxy the link names another host, which must not get the token. Its query still says which page.
function nextPageUrl(current: URL, link: string): URL {
  const next = URL.parse(link, current.href);
  if (!next) throw new GitHubError('the link to the next page is not a URL');
  if (next.origin === current.origin) return next;
  const here = new URL(current);
  for (const [name, value] of next.searchParams) here.searchParams.set(name, value);
  return here;
}
