// Whether `opencode run`, in an empty folder and without plugins, has the agent's account and endpoint.
import { homedir } from 'node:os';
import { basename, isAbsolute, join } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import {
  type Config,
  filesIn,
  parseConfig,
  readConfigs,
  readConfigText,
} from '../../summarize/agent-config.ts';
import {
  agentVariableNames,
  requireInherited,
  variablesMatching,
} from '../../summarize/agent-environment.ts';
import type { Subject } from '../../summarize/backend.ts';
import { CHOOSE_API, configDoubt, Doubt } from '../../summarize/doubt.ts';
import { foldersUpFrom } from '../../system/folders.ts';
import { configHome, stateDir } from '../../system/paths.ts';
import { subcommandOf } from './command-line.ts';

const ACCOUNT_VARIABLE =
  /^(?:OPENCODE_(?:CONFIG\w*|AUTH_CONTENT|MODELS_\w+)|XDG_(?:CONFIG|DATA)_HOME|AWS_\w+|\w+_(?:API_KEY|BASE_URL))$/;
const LOGIN_PLUGIN_NAME = /auth(?!or)|login|account|provider|proxy|gateway|router|litellm/i;
const LOGIN_PLUGIN_CODE = /\bauth\s*[:,(]|\.provider\b|baseURL|chat\.headers/;

const configFilesIn = (folder: string) =>
  ['opencode.json', 'opencode.jsonc'].map((name) => join(folder, name));

/** What tells the account and endpoint from others. Throws a Doubt unless they are the agent's. */
export function identityOf({ pid, args, cwd }: Subject): unknown[] {
  requireOwnServer(args);
  requireInherited(agentVariableNames(pid).filter((name) => ACCOUNT_VARIABLE.test(name)));
  const { OPENCODE_CONFIG: file, OPENCODE_CONFIG_DIR: folder } = process.env;
  if ([file, folder].some((path) => path && !isAbsolute(path)))
    throw new Doubt('OPENCODE_CONFIG or OPENCODE_CONFIG_DIR is a relative path', 'give the whole path');
  const userFolders = [
    join(configHome(), 'opencode'),
    join(homedir(), '.opencode'),
    ...(folder ? [folder] : []),
  ];
  const user = readConfigs([...userFolders.flatMap(configFilesIn), ...(file ? [file] : [])], parseJsonc);
  // The folders above the one-shot's own would be its project.
  const above = [...foldersUpFrom(cwd), ...foldersUpFrom(stateDir())].filter(
    (each) => !userFolders.includes(each),
  );
  const hidden = above.map((each) => join(each, '.opencode')).filter((each) => !userFolders.includes(each));
  const project = readConfigs([...above, ...hidden].flatMap(configFilesIn), parseJsonc);
  const chooser = project.find(({ fields }) => fields.provider ?? fields.providers);
  if (chooser) throw configDoubt('provider', chooser.source);
  requireNoLoginPlugin([...user, ...project, inlineConfig()], [...userFolders, ...hidden]);
  return [variablesMatching(ACCOUNT_VARIABLE), user.map(({ fields }) => fields.provider)];
}

export function inlineConfig(): Config {
  return parseConfig('OPENCODE_CONFIG_CONTENT', process.env.OPENCODE_CONFIG_CONTENT ?? '', parseJsonc);
}

function requireOwnServer(args: string[]): void {
  if (subcommandOf(args) === 'attach')
    throw new Doubt("under attach the account is the server's", `start OpenCode by itself, or ${CHOOSE_API}`);
  // The console's login is in the database, which a one-shot goes without.
  if (process.env.OPENCODE_CONSOLE_TOKEN)
    throw new Doubt("its providers come from an organisation's console", CHOOSE_API);
}

function requireNoLoginPlugin(configs: Config[], folders: string[]): void {
  const listed = configs.flatMap(({ fields }) => [fields.plugin ?? []].flat(2));
  const files = folders
    .flatMap((folder) => [join(folder, 'plugin'), join(folder, 'plugins')])
    .flatMap((folder) => filesIn(folder, /\.[jt]s$/));
  const plugin =
    listed.find((name) => typeof name === 'string' && LOGIN_PLUGIN_NAME.test(basename(name))) ??
    files.find((path) => LOGIN_PLUGIN_CODE.test(readConfigText(path) ?? ''));
  if (!plugin) return;
  throw new Doubt(
    `the plugin ${basename(`${plugin}`)} may choose its account or endpoint, and a one-shot loads no plugins`,
    `remove the plugin, or ${CHOOSE_API}`,
  );
}

function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  return errors.length > 0 ? undefined : value;
}
