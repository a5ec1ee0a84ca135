import { join } from 'node:path';
import type { Backend, OneShot, Subject } from '../../summarize/backend.ts';
import { INSTRUCTIONS } from '../../summarize/prompt.ts';
import { readJson, statFile } from '../../system/read.ts';
import { asFields, asNumber, asText, parseJson } from '../../text/json.ts';
import { claudeAccountFile, claudeConfigDir } from './config.ts';

// Cloud providers, proxies and client certificates are things that only Claude Code itself handles.
const NEEDS_CLIENT =
  /^(?:CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS)|CLAUDE_CODE_CLIENT_CERT|https?_proxy)$/i;
const ROUTING = /^(?:ANTHROPIC_\w*BASE_URL|CLAUDE_CODE_USE_\w+)$/;

export const oneShot: OneShot = async (subject) => {
  const needsClient = Object.entries(process.env).some(
    ([name, value]) => NEEDS_CLIENT.test(name) && value && !/^(?:0|false)$/.test(value),
  );
  const hasCredential = process.env.ANTHROPIC_AUTH_TOKEN || usesApiKey();
  if (subject.settings['summary.backend'] === 'agent' || needsClient || !hasCredential)
    return printMode(subject);
  return (await import('../../summarize/api.ts')).apiBackend(subject.settings);
};

/** A project's environment can hold a key that the agent, with a subscription, does not use. */
function usesApiKey(): boolean {
  const ending = process.env.ANTHROPIC_API_KEY?.trim().slice(-20);
  if (!ending) return false;
  const account = asFields(readJson(claudeAccountFile()));
  const { approved, rejected } = asFields(account.customApiKeyResponses);
  const lists = (list: unknown) => Array.isArray(list) && list.includes(ending);
  const isLoggedIn =
    account.oauthAccount ||
    process.env.CLAUDE_CODE_OAUTH_TOKEN ||
    statFile(join(claudeConfigDir(), '.credentials.json'));
  return lists(approved) || !(lists(rejected) || isLoggedIn);
}

function printMode({ settings, pid }: Subject): Backend {
  const model = settings['summary.model'] || 'haiku';
  // The user's settings would otherwise override an endpoint that the project's settings gave the agent.
  const routing = Object.fromEntries(Object.entries(process.env).filter(([name]) => ROUTING.test(name)));
  if (settings['summary.base_url']) routing.ANTHROPIC_BASE_URL = settings['summary.base_url'];
  const args = [
    ...['-p', '--model', model, '--output-format', 'json', '--system-prompt', INSTRUCTIONS],
    ...[
      '--safe-mode',
      '--tools',
      '',
      '--no-session-persistence',
      '--strict-mcp-config',
      '--disable-slash-commands',
    ],
    ...['--settings', JSON.stringify({ env: routing, effortLevel: 'low' })],
  ];

  async function ask(input: string) {
    const { executableOf, runAgent } = await import('../../summarize/run-agent.ts');
    const env = {
      ...routing,
      MAX_THINKING_TOKENS: '0',
      ...(!usesApiKey() && { ANTHROPIC_API_KEY: undefined }),
    };
    const { stdout, failure } = await runAgent(executableOf('claude', pid), () => args, { input, env });
    const { result, is_error, usage, structured_output } = asFields(parseJson(stdout));
    const text = structured_output ? JSON.stringify(structured_output) : asText(result);
    if (failure || is_error || !text) throw new Error(text ?? failure ?? `claude -p printed: ${stdout}`);
    const { input_tokens, output_tokens } = asFields(usage);
    return { text, tokens: (asNumber(input_tokens) ?? 0) + (asNumber(output_tokens) ?? 0) };
  }
  return { name: `claude -p (${model})`, ask };
}
