// Which account the running Claude Code uses, as far as its hook can tell.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { projectSets } from '../../summarize/elsewhere.ts';
import { readJson, readText, statFile } from '../../system/read.ts';
import { asFields } from '../../text/json.ts';
import { claudeConfigDir } from './config.ts';

const CHOOSES_ACCOUNT = /"(?:apiKeyHelper|awsAuthRefresh|awsCredentialExport|gcpAuthRefresh|forceLogin\w+)"/;
const PROJECT_SETTINGS = ['.claude/settings.json', '.claude/settings.local.json'];

/** A project's environment can hold a key that the agent, with a subscription, does not use. */
export function usesApiKey(): boolean {
  const ending = process.env.ANTHROPIC_API_KEY?.trim().slice(-20);
  if (!ending) return false;
  const account = asFields(readJson(join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json')));
  const { approved, rejected } = asFields(account.customApiKeyResponses);
  const lists = (list: unknown) => Array.isArray(list) && list.includes(ending);
  const isLoggedIn =
    account.oauthAccount ||
    process.env.CLAUDE_CODE_OAUTH_TOKEN ||
    statFile(join(claudeConfigDir(), '.credentials.json'));
  return lists(approved) || !(lists(rejected) || isLoggedIn);
}

/** False when a new client, started elsewhere, might log in as someone else. `args` are the agent's. */
export function newClientHasSameAccount(args: string[], cwd: string): boolean {
  const project = process.env.CLAUDE_PROJECT_DIR || cwd;
  const words = args.flatMap((arg) => (arg.startsWith('--settings=') ? ['--settings', arg.slice(11)] : arg));
  const given = words.flatMap((word, index) =>
    words[index - 1] === '--settings' ? (readText(resolve(project, word)) ?? []) : [],
  );
  return !(
    process.env.CLAUDE_CODE_SUBPROCESS_ENV_SCRUB ||
    words.some((word) => /^--(?:bare|setting-sources)\b/.test(word)) ||
    [...words, ...given].some((text) => CHOOSES_ACCOUNT.test(text)) ||
    projectSets(CHOOSES_ACCOUNT, PROJECT_SETTINGS, project, claudeConfigDir())
  );
}
