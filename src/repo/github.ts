import { Octokit } from '@octokit/rest';
import fetch from 'node-fetch';
import { asFields, type Fields } from '../text/json.ts';

const DEADLINE_MS = 10_000;

/** By request, its ETag and the part of its answer that is used. */
export type Responses = Record<string, { etag: string; value: unknown }>;

/** GET requests, each conditional on the last answer, under one deadline for them all. */
export class GitHub {
  /** The answers that this run used, which are the ones worth keeping. */
  readonly responses: Responses = {};
  readonly #known: Responses;
  readonly #octokit: Octokit;

  constructor(baseUrl: string, token: string | undefined, known: Responses) {
    const quiet = () => {};
    this.#known = known;
    this.#octokit = new Octokit({
      baseUrl,
      auth: token,
      userAgent: 'paneline',
      log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
      // Node's own fetch takes far more CPU to start.
      request: { fetch, signal: AbortSignal.timeout(DEADLINE_MS) },
    });
  }

  async get<Value>(route: string, parameters: Fields, pick: (data: unknown) => Value): Promise<Value> {
    const key = `${route} ${JSON.stringify(parameters)}`;
    const known = this.#known[key];
    try {
      const headers = known?.etag ? { 'if-none-match': known.etag } : {};
      const response = await this.#octokit.request(`GET ${route}`, { ...parameters, headers });
      this.responses[key] = { etag: response.headers.etag ?? '', value: pick(response.data) };
    } catch (error) {
      if (statusOf(error) !== 304 || !known) throw error;
      this.responses[key] = known;
    }
    return this.responses[key].value as Value;
  }
}

export function statusOf(error: unknown): unknown {
  return asFields(error).status;
}

/** When a host may be asked again, if the error says that it is limiting us. */
export function limitedUntil(error: unknown, now: number): number | undefined {
  const headers = asFields(asFields(asFields(error).response).headers);
  if (headers['retry-after']) return now + Number(headers['retry-after']) * 1000;
  if (headers['x-ratelimit-remaining'] === '0')
    return Number(headers['x-ratelimit-reset']) * 1000 || now + 60_000;
  const isLimit = statusOf(error) === 429 || (statusOf(error) === 403 && /rate limit/i.test(`${error}`));
  return isLimit ? now + 60_000 : undefined;
}
