import type { OneShot } from '../../summarize/backend.ts';
import { CHOOSE_API, Doubt } from '../../summarize/doubt.ts';
import { INSTRUCTIONS } from '../../summarize/instructions.ts';
import { executableOf, runAgent } from '../../summarize/run-agent.ts';
import { asText } from '../../text/json.ts';
import { identityOf, inlineConfig, variableOf } from './account.ts';
import { findService, serviceBackend } from './version-2/generate.ts';

// On a busy machine the client alone can take this long to start.
const START_MS = 20_000;

const AGENT = 'paneline-summary';

/** For OpenCode, or a fork of it. */
export const oneShotOf =
  (program: string): OneShot =>
  async (subject) => {
    const { payload, pid } = subject;
    const model = asText(payload.model);
    if (!model && !payload.isTrial)
      throw new Doubt('it has not named the model of this conversation', CHOOSE_API);
    if (payload.major === 2 || (payload.isTrial && program === 'opencode' && findService()))
      return serviceBackend(subject, model);
    const identity = identityOf(program, subject);

    // An agent's own permissions come last, so no rule of the user's can allow a tool again.
    const agent = { mode: 'primary', prompt: INSTRUCTIONS, permission: { '*': 'deny' } };
    const mcp = Object.fromEntries(
      (Array.isArray(payload.mcpServers) ? payload.mcpServers : []).map((name) => [name, { enabled: false }]),
    );
    const config = {
      ...inlineConfig(program).fields,
      agent: { [AGENT]: agent },
      mcp,
      share: 'disabled',
      snapshot: false,
      autoupdate: false,
    };
    const env = {
      [variableOf(program, 'DB')]: ':memory:',
      [variableOf(program, 'AUTO_SHARE')]: undefined,
      [variableOf(program, 'CONFIG_CONTENT')]: JSON.stringify(config),
    };
    const args = ['run', '--pure', '--title', AGENT, '--agent', AGENT, ...(model ? ['--model', model] : [])];

    async function ask(input: string) {
      const { stdout, failure } = await runAgent(executableOf(program, pid), () => args, {
        input,
        env,
        startMs: START_MS,
      });
      if (failure) throw new Error(failure);
      return { text: stdout };
    }
    const attempt = { name: `${program} run (${model ?? 'its default model'})`, needs: [], ask };
    return { identity, isFixedAtStart: true, attempts: [attempt] };
  };
