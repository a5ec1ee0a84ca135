import { messageOf } from '../text/display.ts';
import { asFields, asNumber, type Fields } from '../text/json.ts';

/** GitHub could not be reached, refused, or gave an answer that cannot be used. */
export class GitHubError extends Error {
  readonly status: number | undefined;
  /** When the host may be asked again, if it is limiting us. */
  readonly limitedUntil: number | undefined;

  constructor(message: string, status?: number, headers: Fields = {}) {
    super(message);
    this.status = status;
    this.limitedUntil = limitedUntil(message, status, headers);
  }

  static from(error: unknown, token: string | undefined): GitHubError {
    const { status, response } = asFields(error);
    // fetch quotes a header that it cannot send.
    const message = token ? messageOf(error).replaceAll(token, '[token]') : messageOf(error);
    return new GitHubError(message, asNumber(status), asFields(asFields(response).headers));
  }
}

/** True of an answer about one repository, such as a demand for SAML, which says nothing of the host's others. */
export function isRefusal(error: unknown): error is GitHubError {
  if (!(error instanceof GitHubError) || error.limitedUntil || !error.status) return false;
  return error.status >= 300 && error.status < 500 && ![401, 407, 408].includes(error.status);
}

/** For what a pull request can be shown without. A fine-grained token may see it but not its checks. */
export function unlessHidden(error: unknown): undefined {
  if (!isRefusal(error)) throw error;
}

export function unlessMissing(error: unknown): undefined {
  if (!isRefusal(error) || error.status !== 404) throw error;
}

function limitedUntil(message: string, status: number | undefined, headers: Fields): number | undefined {
  const inAMinute = Date.now() + 60_000;
  if (headers['retry-after']) return Date.now() + Number(headers['retry-after']) * 1000 || inAMinute;
  if (headers['x-ratelimit-remaining'] === '0')
    return Number(headers['x-ratelimit-reset']) * 1000 || inAMinute;
  return status === 429 || (status === 403 && /rate limit|abuse/i.test(message)) ? inAMinute : undefined;
}
