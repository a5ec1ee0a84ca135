import { variablesMatching } from '../../summarize/agent-environment.ts';
import { blamesModel, Rejection } from '../../summarize/attempts.ts';
import type { Attempt, Backend, OneShot, Subject } from '../../summarize/backend.ts';
import { Doubt, orDoubt } from '../../summarize/doubt.ts';
import { INSTRUCTIONS } from '../../summarize/instructions.ts';
import { modelsToTry } from '../../summarize/models.ts';
import { asFields, asNumber, asText, type Fields, parseJson } from '../../text/json.ts';
import { type Flag, flagsOf } from '../command-line.ts';
import { requireKnownRoute, requireSameLogin, usesApiDirectly, usesApiKey } from './account.ts';
import { GRAMMAR } from './command-line.ts';
import { type ClaudeSettings, readSettings } from './settings.ts';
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
  const client = () => clientBackend(subject, flags, settings);
  if (subject.settings['summary.backend'] === 'agent' || !usesApiDirectly(settings)) return client();
  const api = (await import('../../summarize/api.ts')).apiBackend(subject, usesApiKey(settings));
  // The client reaches an endpoint that turns other programs away, or whose certificate is in a Mac's keychain.
  const lastResort = await orDoubt(client);
  return { ...api, attempts: [...api.attempts, ...(lastResort instanceof Doubt ? [] : lastResort.attempts)] };
};

/** Claude Code gives its hooks the variables of its settings, so a trial has them too. */
export function trialPayload(): Fields {
  const { shared, project } = readSettings([], process.cwd());
  for (const { fields } of [...shared, ...project]) Object.assign(process.env, asFields(fields.env));
  return {};
}

function clientBackend(subject: Subject, flags: Flag[], settings: ClaudeSettings): Backend {
  // The user's settings would otherwise override an endpoint that the project's settings gave the agent.
  const routing = variablesMatching(ROUTING);
  if (subject.settings['summary.base_url']) routing.ANTHROPIC_BASE_URL = subject.settings['summary.base_url'];
  const env = { ...process.env, ...routing, ...(!usesApiKey(settings) && { ANTHROPIC_API_KEY: undefined }) };
  requireSameLogin(flags, settings, env, routing);
  const { accountUuid, organizationUuid } = asFields(settings.state?.fields.oauthAccount);
  const variables = Object.entries(env).filter(([name, value]) => value && bearsOnRoute(name));
  return {
    identity: [accountUuid, organizationUuid, variables.sort()],
    attempts: modelsToTry('haiku', subject).map((model) => printMode(model, subject.pid, env, routing)),
  };
}

function printMode(
  model: string,
  pid: number,
  inherited: NodeJS.ProcessEnv,
  routing: NodeJS.ProcessEnv,
): Attempt {
  const name = `claude -p (${model})`;
  const overrides = JSON.stringify({ env: routing, effortLevel: 'low' });
  const args = ['-p', '--model', model, '--system-prompt', INSTRUCTIONS, '--settings', overrides, ...LEAN];

  async function ask(input: string) {
    const { executableOf, runAgent } = await import('../../summarize/run-agent.ts');
    const env = { ...inherited, MAX_THINKING_TOKENS: '0' };
    const { stdout, failure } = await runAgent(executableOf('claude', pid), () => args, { input, env });
    const { result, is_error, usage, structured_output } = asFields(parseJson(stdout));
    const text = structured_output ? JSON.stringify(structured_output) : asText(result);
    if (failure || is_error || !text) {
      const message = text ?? failure ?? `claude -p printed: ${stdout}`;
      throw blamesModel(message, model) || /API Error: (?:40[034]|422)/.test(message)
        ? new Rejection(name, message)
        : new Error(message);
    }
    const { input_tokens, output_tokens } = asFields(usage);
    return { text, tokens: (asNumber(input_tokens) ?? 0) + (asNumber(output_tokens) ?? 0) };
  }
  return { name, needs: [name], ask };
}
