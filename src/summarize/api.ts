import Anthropic, { type ClientOptions } from '@anthropic-ai/sdk';
import { messageOf } from '../text/display.ts';
import { answerSchema } from './answer.ts';
import { blamesModel, modelNeed, Rejection } from './attempts.ts';
import { type Attempt, type Backend, DEADLINE_MS, type Subject } from './backend.ts';
import { Doubt } from './doubt.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { modelsToTry } from './models.ts';

const DEFAULT_MODEL = 'claude-haiku-5-5';

// What a request may need of the endpoint, in the words that doctor prints.
const DIRECT = 'a direct request';
const SCHEMA = 'the schema';
const NO_THINKING = 'the thinking parameter';
const BUNDLED_ROOTS = "Node's own certificates";

const NAMED_IN_ERRORS = new Map([
  [NO_THINKING, /thinking|stopped with max_tokens/i],
  [SCHEMA, /output_(?:config|format)|response_format|schema|structured/i],
]);

/** `sendsKey` is false when the environment has a key that the agent itself does not send beside its token. */
export function apiBackend(subject: Subject, sendsKey = true): Backend {
  const { ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN, ANTHROPIC_BASE_URL } = process.env;
  // Given no credential, the SDK would go looking for other accounts.
  if (!ANTHROPIC_API_KEY && !ANTHROPIC_AUTH_TOKEN) {
    throw new Doubt(
      'summary.backend is "api", and the agent\'s hooks have no ANTHROPIC_API_KEY',
      'start the agent with that variable, or change summary.backend',
    );
  }
  // The headers are those that the agent sends, since a gateway may look at only one.
  const account: ClientOptions = {
    apiKey: null,
    authToken: ANTHROPIC_AUTH_TOKEN || ANTHROPIC_API_KEY,
    defaultHeaders: {
      ...(sendsKey && ANTHROPIC_API_KEY && { 'x-api-key': ANTHROPIC_API_KEY }),
      ...(!ANTHROPIC_AUTH_TOKEN &&
        !/^authorization:/im.test(process.env.ANTHROPIC_CUSTOM_HEADERS ?? '') && { authorization: null }),
    },
    baseURL: subject.settings['summary.base_url'] || ANTHROPIC_BASE_URL || null,
  };
  // A gateway may know the small model by another name, which the agent takes from this variable.
  const models = modelsToTry(process.env.ANTHROPIC_DEFAULT_HAIKU_MODEL || DEFAULT_MODEL, subject);
  const attempts = [[BUNDLED_ROOTS], []].flatMap((roots) =>
    models.flatMap((model) => extrasFor(model).map((extras) => attemptWith(account, model, extras, roots))),
  );
  const endpoint = URL.parse(account.baseURL ?? 'https://api.anthropic.com')?.origin;
  return { endpoint, identity: [account, process.env.ANTHROPIC_CUSTOM_HEADERS], attempts };
}

// Some other models cannot be told not to think.
function extrasFor(model: string): string[][] {
  return model === DEFAULT_MODEL ? [[SCHEMA, NO_THINKING], [SCHEMA], [NO_THINKING], []] : [[SCHEMA], []];
}

function attemptWith(account: ClientOptions, model: string, extras: string[], roots: string[]): Attempt {
  const needs = [DIRECT, modelNeed(model), ...extras, ...roots];
  const ask = (prompt: string) =>
    request(account, model, needs, prompt).catch((error) => {
      const need = rejectedNeed(error, model, needs);
      throw need ? new Rejection(need, certificateFault(error) ?? messageOf(error)) : error;
    });
  return { name: `Anthropic API (${model})`, needs, ask };
}

async function request(account: ClientOptions, model: string, needs: string[], prompt: string) {
  const client = new Anthropic({
    ...account,
    fetch: needs.includes(BUNDLED_ROOTS)
      ? undefined
      : (await import('./system-roots.ts')).fetchWithSystemRoots(),
    // Following a redirect would send the text on to any host. This way it fails with its status.
    fetchOptions: { redirect: 'manual' },
    maxRetries: 0,
    logLevel: 'off',
    openTelemetry: false,
  });
  const { content, stop_reason, usage } = await client.messages.create(
    {
      model,
      system: INSTRUCTIONS,
      messages: [{ role: 'user', content: prompt }],
      ...(needs.includes(SCHEMA) && {
        output_config: { format: { type: 'json_schema', schema: answerSchema() } },
      }),
      // Thinking counts as output.
      ...(needs.includes(NO_THINKING)
        ? { max_tokens: 400, thinking: { type: 'disabled' } }
        : { max_tokens: 2000 }),
    },
    { signal: AbortSignal.timeout(DEADLINE_MS) },
  );
  if (/refusal|max_tokens|failed/.test(`${stop_reason}`))
    throw new Error(`the model stopped with ${stop_reason}`);
  const text = content.find((block) => block.type === 'text')?.text ?? '';
  return { text, tokens: usage?.input_tokens + usage?.output_tokens };
}

/** Undefined for a failure that asking in another way would not mend. */
function rejectedNeed(error: unknown, model: string, needs: string[]): string | undefined {
  if (certificateFault(error)) return needs.includes(BUNDLED_ROOTS) ? BUNDLED_ROOTS : DIRECT;
  const message = messageOf(error);
  const extras = [...NAMED_IN_ERRORS].filter(([need]) => needs.includes(need));
  const named = extras.find(([, pattern]) => pattern.test(message))?.[0];
  const status = error instanceof Anthropic.APIError ? error.status : undefined;
  if (named || !status || /credit|balance|billing|quota/i.test(message)) return named;
  const isUnexplained = (status === 400 || status === 422) && !message.includes(model);
  if (isUnexplained && extras[0] && !/(?:unknown|invalid|no such) model|model.*not found/i.test(message))
    return extras[0][0];
  return blamesModel(message, model) || [400, 403, 404, 422].includes(status) ? modelNeed(model) : undefined;
}

function certificateFault(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code = '' } = error as NodeJS.ErrnoException;
  if (/SELF_SIGNED|UNABLE_TO_(?:GET_ISSUER|VERIFY)/.test(code))
    return `its certificate is not trusted: ${error.message}`;
  return certificateFault(error.cause);
}
