// Whether `opencode run`, in an empty folder and without plugins, has the agent's account and endpoint.
// `program` is opencode or a fork of it, which has its own name in folders and variables, and reads OpenCode's too.
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import {
  type Config,
  parseConfig,
  readConfigs,
  readConfigText,
  scriptsIn,
} from '../../summarize/agent-config.ts';
import {
  agentVariableNames,
  requireInherited,
  variablesMatching,
} from '../../summarize/agent-environment.ts';
import type { Subject } from '../../summarize/backend.ts';
import { CHOOSE_API, configDoubt, Doubt, pluginDoubt, soundsLikeLogin } from '../../summarize/doubt.ts';
import { foldersUpFrom } from '../../system/folders.ts';
import { configHome, stateDir } from '../../system/paths.ts';
import { subcommandOf } from './command-line.ts';

const ACCOUNT_VARIABLE =
  /^(?:(?:OPENCODE|KILO)_(?:CONFIG\w*|AUTH_CONTENT|MODELS_\w+)|XDG_(?:CONFIG|DATA)_HOME|AWS_\w+|\w+_(?:API_KEY|BASE_URL))$/;
const LOGIN_PLUGIN_CODE = /\bauth\s*[:,(]|\.provider\b|baseURL|chat\.headers/;

const namesOf = (program: string) => [...new Set([program, 'opencode'])];
const configFilesIn = (program: string, folders: string[]) =>
  folders.flatMap((folder) =>
    namesOf(program).flatMap((name) => [join(folder, `${name}.json`), join(folder, `${name}.jsonc`)]),
  );

export const variableOf = (program: string, name: string) => `${program.toUpperCase()}_${name}`;

/** What tells the account and endpoint from others. Throws a Doubt unless they are the agent's. */
export function identityOf(program: string, { pid, args, cwd }: Subject): unknown[] {
  requireOwnServer(program, args);
  requireInherited(agentVariableNames(pid).filter((name) => ACCOUNT_VARIABLE.test(name)));
  const relative = ['CONFIG', 'CONFIG_DIR']
    .map((name) => variableOf(program, name))
    .find((name) => process.env[name] && !isAbsolute(process.env[name]));
  if (relative) throw new Doubt(`${relative} is a relative path`, 'give the whole path');
  const file = process.env[variableOf(program, 'CONFIG')];
  const user = readConfigs(
    [...configFilesIn(program, userFolders(program)), ...(file ? [file] : [])],
    parseJsonc,
  );
  // The folders above the one-shot's own would be its project.
  for (const folder of [cwd, stateDir()]) requireUsersProviders(program, folder);
  requireNoLoginPlugin([...user, inlineConfig(program)], userFolders(program));
  return [variablesMatching(ACCOUNT_VARIABLE), user.map(({ fields }) => fields.provider)];
}

/** Throws a Doubt if a project at or above this folder may choose a provider or a login. */
export function requireUsersProviders(program: string, folder: string): void {
  const isProjects = (each: string) => !userFolders(program).includes(each);
  const above = foldersUpFrom(folder).filter(isProjects);
  const hidden = above
    .flatMap((each) => [...namesOf(program), `${program}code`].map((name) => join(each, `.${name}`)))
    .filter(isProjects);
  const project = readConfigs(configFilesIn(program, [...above, ...hidden]), parseJsonc);
  const chooser = project.find(({ fields }) => fields.provider ?? fields.providers);
  if (chooser) throw configDoubt('provider', chooser.source);
  requireNoLoginPlugin(project, hidden);
}

export function inlineConfig(program: string): Config {
  const name = variableOf(program, 'CONFIG_CONTENT');
  return parseConfig(name, process.env[name] ?? '', parseJsonc);
}

function userFolders(program: string): string[] {
  const chosen = process.env[variableOf(program, 'CONFIG_DIR')];
  const hidden = namesOf(program).map((name) => join(homedir(), `.${name}`));
  return [join(configHome(), program), ...hidden, ...(chosen ? [chosen] : [])];
}

function requireOwnServer(program: string, args: string[]): void {
  if (subcommandOf(program, args) === 'attach')
    throw new Doubt(
      "under attach the account is the server's",
      `start ${program} by itself, or ${CHOOSE_API}`,
    );
  // The console's login is in the database, which a one-shot goes without.
  if (process.env[variableOf(program, 'CONSOLE_TOKEN')])
    throw new Doubt("its providers come from an organisation's console", CHOOSE_API);
}

function requireNoLoginPlugin(configs: Config[], folders: string[]): void {
  const listed = configs.flatMap(({ fields }) => [fields.plugin ?? [], fields.plugins ?? []].flat(2));
  const files = folders
    .flatMap((folder) => [join(folder, 'plugin'), join(folder, 'plugins')])
    .flatMap(scriptsIn);
  const plugin =
    listed.find((name) => typeof name === 'string' && soundsLikeLogin(name)) ??
    files.find((path) => LOGIN_PLUGIN_CODE.test(readConfigText(path) ?? ''));
  if (plugin) throw pluginDoubt(`${plugin}`);
}

function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  return errors.length > 0 ? undefined : value;
}
