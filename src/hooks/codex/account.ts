// Whether `codex exec`, in an empty folder and without the agent's flags, has the agent's account and endpoint.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { readConfigs } from '../../summarize/agent-config.ts';
import {
  agentVariableNames,
  requireInherited,
  variablesMatching,
} from '../../summarize/agent-environment.ts';
import type { Subject } from '../../summarize/backend.ts';
import { CHOOSE_API, commandLineDoubt, configDoubt, Doubt } from '../../summarize/doubt.ts';
import { foldersUpFrom } from '../../system/folders.ts';
import { readJson } from '../../system/read.ts';
import { asFields, asText, type Fields } from '../../text/json.ts';
import { type Flag, flagsOf, soundsLikeRoute } from '../command-line.ts';
import { GRAMMAR, subcommandOf } from './command-line.ts';
import { codexHome } from './config.ts';

const REROUTING_FLAG = /^(?:-p|--(?:profile|oss|local-provider|remote|cloud|env|ignore-user-config))$/;
const REROUTING_KEY =
  /^(?!mcp_|allow_login_shell|profiles$)\w*(?:provider|base_url|endpoint|auth(?!or)|login|account|chatgpt|api_key|(?<!permission_)profile)/;
const ACCOUNT_VARIABLE =
  /^(?:CODEX_(?:HOME|ACCESS_TOKEN|API_KEY|\w*BASE_URL)|OPENAI_(?:BASE_URL|ORGANIZATION|PROJECT|(?:FEDERATION|IDENTITY)_\w+))$/;

/** What tells the account and endpoint of `provider` from others. Throws a Doubt unless they are the agent's. */
export function identityOf(provider: string, { pid, args, cwd }: Subject): unknown[] {
  const flag = flagsOf(args, GRAMMAR).find(reroutes);
  if (flag) throw commandLineDoubt(flag.name);
  requirePlainProject(cwd);
  requireInherited(agentVariableNames(pid).filter((name) => ACCOUNT_VARIABLE.test(name)));
  const user = userConfig();
  const definition = asFields(asFields(user.model_providers)[provider]);
  const keyVariable = asText(definition.env_key);
  if (!keyVariable) requireNoExecKey(args);
  const { openai_base_url, chatgpt_base_url } = user;
  const endpoint = [provider, definition, openai_base_url, chatgpt_base_url];
  const account = keyVariable ? process.env[keyVariable] : storedLogin();
  return [endpoint, account, variablesMatching(ACCOUNT_VARIABLE)];
}

export function userConfig(): Fields {
  return readConfigs([join(codexHome(), 'config.toml')], parse)[0]?.fields ?? {};
}

// A subscription's tokens are renewed, and its account id stays.
function storedLogin(): unknown {
  const { tokens, OPENAI_API_KEY } = asFields(readJson(join(codexHome(), 'auth.json')));
  return asFields(tokens).account_id ?? OPENAI_API_KEY;
}

function reroutes(flag: Flag): boolean {
  if (flag.name !== '-c' && flag.name !== '--config')
    return REROUTING_FLAG.test(flag.name) || soundsLikeRoute(flag, GRAMMAR);
  return REROUTING_KEY.test(flag.value.match(/^\s*["']?([^\s=]+)\s*=/)?.[1] ?? '');
}

function requirePlainProject(cwd: string): void {
  // Further up, the home's folder is the user config of another login.
  const files = foldersUpFrom(cwd)
    .filter((folder) => folder === cwd || folder !== homedir())
    .map((folder) => join(folder, '.codex/config.toml'))
    .filter((path) => path !== join(codexHome(), 'config.toml'));
  for (const { source, fields } of readConfigs(files, parse)) {
    const key = Object.keys(fields).find((each) => REROUTING_KEY.test(each));
    if (key) throw configDoubt(key, source);
  }
}

function requireNoExecKey(args: string[]): void {
  if (!process.env.CODEX_API_KEY || /^e(?:xec)?$/.test(subcommandOf(args)[0] ?? '')) return;
  throw new Doubt(
    'codex exec would use CODEX_API_KEY, where an interactive Codex may use its stored login',
    `unset it, or ${CHOOSE_API}`,
  );
}
