import Anthropic from '@anthropic-ai/sdk';
import type { Settings } from '../settings/table.ts';
import { answerSchema } from './answer.ts';
import type { Backend } from './backend.ts';
import { Doubt } from './doubt.ts';
import { DEADLINE_MS, INSTRUCTIONS } from './prompt.ts';

const DEFAULT_MODEL = 'claude-haiku-5-5';

export function apiBackend(settings: Settings): Backend {
  const { ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN, ANTHROPIC_BASE_URL, ANTHROPIC_DEFAULT_HAIKU_MODEL } =
    process.env;
  // A gateway may know the small model by another name, which the agent takes from this variable.
  const model = settings['summary.model'] || ANTHROPIC_DEFAULT_HAIKU_MODEL || DEFAULT_MODEL;
  // Given no credential, the SDK would go looking for other accounts.
  if (!ANTHROPIC_API_KEY && !ANTHROPIC_AUTH_TOKEN) {
    throw new Doubt(
      'summary.backend is "api", and the agent\'s hooks have no ANTHROPIC_API_KEY',
      'start the agent with that variable, or change summary.backend',
    );
  }
  const account = {
    apiKey: ANTHROPIC_AUTH_TOKEN ? null : ANTHROPIC_API_KEY,
    authToken: ANTHROPIC_AUTH_TOKEN || null,
    baseURL: settings['summary.base_url'] || ANTHROPIC_BASE_URL || null,
  };

  async function ask(prompt: string) {
    const client = new Anthropic({
      ...account,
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
        output_config: { format: { type: 'json_schema', schema: answerSchema() } },
        // Some other models cannot be told not to think, and their thinking counts as output.
        ...(model === DEFAULT_MODEL
          ? { max_tokens: 400, thinking: { type: 'disabled' } }
          : { max_tokens: 4000 }),
      },
      { signal: AbortSignal.timeout(DEADLINE_MS) },
    );
    if (stop_reason !== 'end_turn') throw new Error(`the model stopped with ${stop_reason}`);
    const text = content.find((block) => block.type === 'text')?.text ?? '';
    return { text, tokens: usage.input_tokens + usage.output_tokens };
  }
  return { name: `Anthropic API (${model})`, identity: [account, process.env.ANTHROPIC_CUSTOM_HEADERS], ask };
}
