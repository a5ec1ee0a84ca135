// Which account the running Claude Code uses. Each `require` throws a Doubt unless a call would use the same.
import { join } from 'node:path';
import type { Config } from '../../summarize/agent-config.ts';
import { agentVariableNames, requireInherited } from '../../summarize/agent-environment.ts';
import { CHOOSE_API, commandLineDoubt, configDoubt, Doubt } from '../../summarize/doubt.ts';
import { variableNamesOf } from '../../system/process/environment.ts';
import { statFile } from '../../system/read.ts';
import { asFields } from '../../text/json.ts';
import { type Flag, soundsLikeRoute } from '../command-line.ts';
import { GRAMMAR } from './command-line.ts';
import { claudeConfigDir } from './config.ts';
import { type ClaudeSettings, hasManagedPreferences } from './settings.ts';
import { bearsOnRoute, isOn, isUnknownRoute, needsClient } from './variables.ts';

const OUTRANKS_KEY = /^(?:apiKeyHelper|credentialHelper|forceLogin\w+|policyHelpers?)$/;
const CHOOSES_ACCOUNT =
  /^(?:(?:apiKey|credential|proxyAuth)Helper|\w+AuthRefresh|\w+CredentialExport|forceLogin\w+)$/;
const RUNS_ELSEWHERE = /^--(?:cloud|environment|remote|sdk-url|managed-settings)$/;
const SKIPS_SETTINGS = /^--(?:bare|restricted|setting-sources)$/;

const everySource = ({ shared, given, project }: ClaudeSettings) => [...shared, ...given, ...project];
const variablesOf = ({ fields }: Config) => Object.entries(asFields(fields.env));
const namesSetIn = (configs: Config[]) =>
  configs.flatMap(variablesOf).flatMap(([name, value]) => (isOn(value) ? name : []));

function findSetting(configs: Config[], pattern: RegExp): { key: string; source: string } | undefined {
  return configs
    .flatMap(({ source, fields }) =>
      Object.keys(fields).flatMap((key) => (fields[key] ? { key, source } : [])),
    )
    .find(({ key }) => pattern.test(key));
}

/** A project's environment can hold a key that the agent, with a subscription, does not use. */
export function usesApiKey({ state }: ClaudeSettings): boolean {
  const ending = process.env.ANTHROPIC_API_KEY?.trim().slice(-20);
  if (!ending) return false;
  // Without a terminal to ask in, Claude Code takes any key.
  const { CLAUDE_CODE_ENTRYPOINT: entrypoint, CLAUDE_CODE_SESSION_ATTENDED: attended } = process.env;
  if (entrypoint?.startsWith('sdk') && attended !== '1') return true;
  const { customApiKeyResponses, oauthAccount, primaryApiKey } = asFields(state?.fields);
  const { approved, rejected } = asFields(customApiKeyResponses);
  const lists = (list: unknown) => Array.isArray(list) && list.includes(ending);
  const isLoggedIn = oauthAccount || primaryApiKey || statFile(join(claudeConfigDir(), '.credentials.json'));
  return lists(approved) || !(lists(rejected) || isLoggedIn);
}

/** Whether the credential and base URL in the environment are all that there is to the agent's route. */
export function usesApiDirectly(settings: ClaudeSettings): boolean {
  if (needsClient() || hasManagedPreferences() || findSetting(everySource(settings), OUTRANKS_KEY))
    return false;
  return Boolean(process.env.ANTHROPIC_AUTH_TOKEN) || usesApiKey(settings);
}

/** What any call needs. */
export function requireKnownRoute(pid: number, flags: Flag[], settings: ClaudeSettings): void {
  const flag = flags.find((each) => RUNS_ELSEWHERE.test(each.name) || soundsLikeRoute(each, GRAMMAR));
  if (flag) throw commandLineDoubt(flag.name);
  // A hook that was wired by hand names no process, and macOS hides the environment of the pane's shell.
  const atStart = process.env.CLAUDE_PID ? agentVariableNames(pid) : (variableNamesOf(pid) ?? []);
  const names = [...atStart, ...namesSetIn([...settings.shared, ...settings.given])];
  requireKnownVariables([...names, ...namesSetIn(settings.project), ...Object.keys(process.env)]);
  requireInherited(names.filter(bearsOnRoute));
  requireOneCredential(settings);
}

function requireKnownVariables(names: string[]): void {
  // A name that the hook lacks may be withheld, and so counts as on.
  const name = names.find((each) => isUnknownRoute(each) && isOn(process.env[each] ?? '1'));
  if (!name) return;
  const change = name.includes('OAUTH_TOKEN') ? 'unset it and use /login' : 'start the agent without it';
  throw new Doubt(
    `${name} is set, and a call is not sure to reach the account or endpoint that goes with it`,
    `${change}, or ${CHOOSE_API}`,
  );
}

function requireOneCredential(settings: ClaudeSettings): void {
  const helper = findSetting(everySource(settings), /^apiKeyHelper$/);
  const variable = ['ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_API_KEY'].find((name) => process.env[name]);
  if (!helper || !variable) return;
  throw new Doubt(
    `both ${variable} and apiKeyHelper in ${helper.source} give it a credential`,
    `remove one of them, or ${CHOOSE_API}`,
  );
}

/** What `claude -p` needs besides. It runs in an empty folder with `env`, and `pinned` outranks user settings. */
export function requireSameLogin(
  flags: Flag[],
  settings: ClaudeSettings,
  env: NodeJS.ProcessEnv,
  pinned: NodeJS.ProcessEnv,
): void {
  const flag = flags.find(({ name }) => SKIPS_SETTINGS.test(name));
  if (flag) throw commandLineDoubt(flag.name);
  const mode = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_RESTRICTED'].find((name) => isOn(process.env[name]));
  if (mode) throw new Doubt(`${mode} makes it skip logins or settings`, `unset it, or ${CHOOSE_API}`);
  const own = findOwnChoice(settings);
  if (own) throw configDoubt(own.key, own.source);
  for (const config of settings.shared) requireSameVariables(config, env, pinned);
}

// An empty value counts too, since it switches off the helper of the user's settings.
function findOwnChoice({ given, project }: ClaudeSettings) {
  return [...given, ...project]
    .flatMap(({ source, fields }) => Object.keys(fields).map((key) => ({ key, source })))
    .find(({ key }) => CHOOSES_ACCOUNT.test(key));
}

// A new client applies the settings' variables over those that it inherits.
function requireSameVariables(config: Config, env: NodeJS.ProcessEnv, pinned: NodeJS.ProcessEnv): void {
  const [name] =
    variablesOf(config).find(
      ([each, value]) => bearsOnRoute(each) && !(each in pinned) && `${value}` !== (env[each] ?? ''),
    ) ?? [];
  if (!name) return;
  throw new Doubt(
    `claude -p would take ${name} from ${config.source}, where the agent does not`,
    `remove it from that file, or ${CHOOSE_API}`,
  );
}
