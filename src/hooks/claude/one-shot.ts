import { variablesMatching } from '../../summarize/agent-environment.ts';
import type { Backend, OneShot, Subject } from '../../summarize/backend.ts';
import { INSTRUCTIONS } from '../../summarize/prompt.ts';
import { asFields, asNumber, asText, parseJson } from '../../text/json.ts';
import { flagsOf } from '../command-line.ts';
import { requireKnownRoute, requireSameLogin, usesApiDirectly, usesApiKey } from './account.ts';
import { GRAMMAR } from './command-line.ts';
import { readSettings } from './settings.ts';
import { bearsOnRoute } from './variables.ts';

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
  const flags = flagsOf(subject.args, GRAMMAR);
  const settings = readSettings(flags, subject.cwd);
  requireKnownRoute(subject.pid, flags, settings);
  if (subject.settings['summary.backend'] !== 'agent' && usesApiDirectly(settings))
    return (await import('../../summarize/api.ts')).apiBackend(subject.settings);

  // The user's settings would otherwise override an endpoint that the project's settings gave the agent.
  const routing = variablesMatching(ROUTING);
  if (subject.settings['summary.base_url']) routing.ANTHROPIC_BASE_URL = subject.settings['summary.base_url'];
  const env = { ...process.env, ...routing, ...(!usesApiKey(settings) && { ANTHROPIC_API_KEY: undefined }) };
  requireSameLogin(flags, settings, env, routing);
  const { accountUuid, organizationUuid } = asFields(settings.state?.fields.oauthAccount);
  const variables = Object.entries(env).filter(([name, value]) => value && bearsOnRoute(name));
  return { ...printMode(subject, env, routing), identity: [accountUuid, organizationUuid, variables.sort()] };
};

function printMode(
  { settings, pid }: Subject,
  inherited: NodeJS.ProcessEnv,
  routing: NodeJS.ProcessEnv,
): Omit<Backend, 'identity'> {
  const model = settings['summary.model'] || 'haiku';
  const overrides = JSON.stringify({ env: routing, effortLevel: 'low' });
  const args = ['-p', '--model', model, '--system-prompt', INSTRUCTIONS, '--settings', overrides, ...LEAN];

  async function ask(input: string) {
    const { executableOf, runAgent } = await import('../../summarize/run-agent.ts');
    const env = { ...inherited, MAX_THINKING_TOKENS: '0' };
    const { stdout, failure } = await runAgent(executableOf('claude', pid), () => args, { input, env });
    const { result, is_error, usage, structured_output } = asFields(parseJson(stdout));
    const text = structured_output ? JSON.stringify(structured_output) : asText(result);
    if (failure || is_error || !text) throw new Error(text ?? failure ?? `claude -p printed: ${stdout}`);
    const { input_tokens, output_tokens } = asFields(usage);
    return { text, tokens: (asNumber(input_tokens) ?? 0) + (asNumber(output_tokens) ?? 0) };
  }
  return { name: `claude -p (${model})`, ask };
}
