// OpenCode 2 runs every conversation in one background service, which may have been started with another
// pane's variables. So the summary is asked of that service, which has a call with no tools and no session.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Backend, DEADLINE_MS, type Subject } from '../../../summarize/backend.ts';
import { CHOOSE_API, commandLineDoubt, Doubt } from '../../../summarize/doubt.ts';
import { INSTRUCTIONS } from '../../../summarize/instructions.ts';
import { isRunning } from '../../../system/process/running.ts';
import { readJson } from '../../../system/read.ts';
import { asFields, asText, parseJson } from '../../../text/json.ts';
import { requireUsersProviders } from '../account.ts';

/** Undefined unless it runs. */
export function findService(): { url: string; password?: string } | undefined {
  const stateHome = process.env.XDG_STATE_HOME ?? join(homedir(), '.local/state');
  const { url, password, pid } = asFields(readJson(join(stateHome, 'opencode/service.json')));
  return isRunning(Number(pid)) && URL.canParse(`${url}`)
    ? { url: `${url}`, password: asText(password) }
    : undefined;
}

export function serviceBackend({ args, cwd }: Subject, model: string | undefined): Backend {
  const flag = args
    .map((arg) => arg.split('=', 1).join())
    .find((arg) => /^--(?:standalone|server)$/.test(arg));
  if (flag) throw commandLineDoubt(flag);
  requireUsersProviders('opencode', cwd);
  const service = findService();
  if (!service) throw new Doubt('its background service was not found', CHOOSE_API);
  const [, providerID, id] = model?.match(/^([^/]+)\/(.+)/) ?? [];

  async function ask(input: string) {
    const response = await fetch(new URL('/api/experimental/generate/text', service?.url), {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        authorization: `Basic ${btoa(`opencode:${service?.password}`)}`,
      },
      body: JSON.stringify({ prompt: `${INSTRUCTIONS}\n\n${input}`, model: id && { providerID, id } }),
      redirect: 'error',
      signal: AbortSignal.timeout(DEADLINE_MS),
    });
    const answer = asFields(parseJson(await response.text()));
    const text = asText(asFields(answer.data).text ?? answer.text);
    if (!response.ok || !text)
      throw new Error(`OpenCode's service answered ${response.status}: ${answer.message ?? ''}`);
    return { text };
  }
  return {
    identity: [service.url],
    attempts: [{ name: `OpenCode's service (${model ?? 'its default model'})`, needs: [], ask }],
  };
}
