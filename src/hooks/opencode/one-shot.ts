import { dirname, join } from 'node:path';
import type { OneShot } from '../../summarize/backend.ts';
import { INSTRUCTIONS } from '../../summarize/prompt.ts';
import { executableOf, runAgent } from '../../summarize/run-agent.ts';
import { processes } from '../../system/processes.ts';
import { readText } from '../../system/read.ts';
import { asFields, asText, parseJson } from '../../text/json.ts';

const AGENT = 'paneline-summary';

export const oneShot: OneShot = async ({ payload, pid }) => {
  const model = asText(payload.model);
  // Under `attach` the account is the server's, and a project's config is not read from the empty folder.
  // Either way, the same provider name could mean another endpoint here.
  const isElsewhere =
    !pid || processes.argumentsOf(pid).includes('attach') || projectSetsProvider(asText(payload.cwd) ?? '/');
  if (!model || isElsewhere) return undefined;

  // An agent's own permissions come last, so no rule of the user's can allow a tool again.
  const agent = { mode: 'primary', prompt: INSTRUCTIONS, permission: { '*': 'deny' } };
  const inherited = asFields(parseJson(process.env.OPENCODE_CONFIG_CONTENT ?? ''));
  const mcp = Object.fromEntries(
    (Array.isArray(payload.mcpServers) ? payload.mcpServers : []).map((name) => [name, { enabled: false }]),
  );
  const config = {
    ...inherited,
    agent: { [AGENT]: agent },
    mcp,
    share: 'disabled',
    snapshot: false,
    autoupdate: false,
  };
  const env = {
    OPENCODE_DB: ':memory:',
    OPENCODE_AUTO_SHARE: undefined,
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
  };
  const args = ['run', '--pure', '--title', AGENT, '--agent', AGENT, '--model', model];

  async function ask(input: string) {
    const { stdout, failure } = await runAgent(executableOf('opencode', pid), () => args, { input, env });
    if (failure) throw new Error(failure);
    return { text: stdout };
  }
  return { name: `opencode run (${model})`, ask };
};

function projectSetsProvider(dir: string): boolean {
  const files = ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc'];
  const setsIt = files.some((file) => readText(join(dir, file))?.includes('"provider"'));
  return setsIt || (dirname(dir) !== dir && projectSetsProvider(dirname(dir)));
}
