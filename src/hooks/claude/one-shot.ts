import type { Backend, OneShot, Subject } from '../../summarize/backend.ts';
import { INSTRUCTIONS } from '../../summarize/prompt.ts';
import { asFields, asNumber, asText, parseJson } from '../../text/json.ts';
import { newClientHasSameAccount, usesApiKey } from './account.ts';

// Cloud providers, proxies and client certificates are things that only Claude Code itself handles.
const NEEDS_CLIENT =
  /^(?:CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS)|CLAUDE_CODE_CLIENT_CERT|https?_proxy)$/i;
const ROUTING = /^(?:ANTHROPIC_\w*BASE_URL|CLAUDE_CODE_USE_\w+)$/;
// No hooks, tools or saved conversation. --bare would also skip a subscription's login.
const LEAN = [
  '--safe-mode',
  '--tools',
  '',
  '--no-session-persistence',
  '--strict-mcp-config',
  '--disable-slash-commands',
  '--output-format',
  'json',
];

export const oneShot: OneShot = async (subject) => {
  const needsClient = Object.entries(process.env).some(
    ([name, value]) => NEEDS_CLIENT.test(name) && value && !/^(?:0|false)$/.test(value),
  );
  const hasCredential = process.env.ANTHROPIC_AUTH_TOKEN || usesApiKey();
  if (subject.settings['summary.backend'] !== 'agent' && hasCredential && !needsClient) {
    return (await import('../../summarize/api.ts')).apiBackend(subject.settings);
  }
  return newClientHasSameAccount(subject.args, subject.cwd) ? printMode(subject) : undefined;
};

function printMode({ settings, pid }: Subject): Backend {
  const model = settings['summary.model'] || 'haiku';
  // The user's settings would otherwise override an endpoint that the project's settings gave the agent.
  const routing = Object.fromEntries(Object.entries(process.env).filter(([name]) => ROUTING.test(name)));
  if (settings['summary.base_url']) routing.ANTHROPIC_BASE_URL = settings['summary.base_url'];
  const overrides = JSON.stringify({ env: routing, effortLevel: 'low' });
  const args = ['-p', '--model', model, '--system-prompt', INSTRUCTIONS, '--settings', overrides, ...LEAN];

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
