import type { OneShot } from '../../summarize/backend.ts';
import { projectSets } from '../../summarize/elsewhere.ts';
import { INSTRUCTIONS } from '../../summarize/prompt.ts';
import { executableOf, runAgent } from '../../summarize/run-agent.ts';
import { asFields, asText, parseJson } from '../../text/json.ts';

const AGENT = 'paneline-summary';
const PROJECT_CONFIGS = [
  'opencode.json',
  'opencode.jsonc',
  '.opencode/opencode.json',
  '.opencode/opencode.jsonc',
];

export const oneShot: OneShot = async ({ payload, pid, args: agentArgs, cwd }) => {
  const model = asText(payload.model);
  // Under `attach` the account is the server's.
  const isElsewhere = agentArgs.includes('attach') || projectSets(/"provider"/, PROJECT_CONFIGS, cwd, '');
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
