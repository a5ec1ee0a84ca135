// Tells the user, before they agree, which model calls setup leads to. docs/privacy.md says the same at length.
import type { Adapter } from '../hooks/adapter.ts';
import { AGENT_HELP } from '../hooks/help-texts.ts';
import type { Settings } from '../settings/table.ts';

const labels = (agents: Adapter[]) => agents.map(({ label }) => label).join(', ');

export function describeModelCalls(agents: Adapter[], settings: Settings): string {
  const reason = reasonForNone(settings);
  if (reason) return `paneline will make no model calls, because ${reason}.`;
  const usesApi = settings['summary.backend'] === 'api';
  // A call is started by a hook, so an agent with no wiring has none.
  const calling = agents.filter((agent) => agent.wiring.length > 0 && (usesApi || agent.oneShot));
  const others = agents.filter((agent) => !calling.includes(agent));
  if (calling.length === 0)
    return `paneline will make no model calls${others.length > 0 ? ` for ${labels(others)}` : ''}.`;
  return [
    `To write summaries, paneline will make model calls for ${labels(calling)}:`,
    `about two a turn and at most ${settings['summary.daily_calls']} a day,`,
    'with parts of the conversation, secrets masked.',
    usesApi ? describeApi(settings) : describeOwnAccounts(calling, settings),
    ...(others.length > 0 ? [`No model is asked for ${labels(others)}.`] : []),
    'To make none, set summary.backend = "none".',
  ].join(' ');
}

function reasonForNone(settings: Settings): string | undefined {
  if (!settings['summary.enabled']) return 'summary.enabled is false';
  if (settings['summary.backend'] === 'none') return 'summary.backend is "none"';
  return settings['summary.daily_calls'] === 0 ? 'summary.daily_calls is 0' : undefined;
}

function describeApi(settings: Settings): string {
  const endpoint = hostOf(settings) ?? "Anthropic's API (or ANTHROPIC_BASE_URL)";
  return `They go to ${endpoint}, on the account of the ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN in each agent's environment.`;
}

function describeOwnAccounts(agents: Adapter[], settings: Settings): string {
  const redirected = agents.filter(({ name }) => hostOf(settings) && name === AGENT_HELP.followsBaseUrl);
  const remark = redirected.length > 0 ? ` Those for ${labels(redirected)} go to ${hostOf(settings)}.` : '';
  return `Each call uses that agent's own account, and counts toward its bill or plan.${remark}`;
}

// The rest of the URL can hold a password.
function hostOf(settings: Settings): string | undefined {
  return URL.parse(settings['summary.base_url'])?.origin;
}
