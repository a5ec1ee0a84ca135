import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OneShot } from '../../summarize/backend.ts';
import { CHOOSE_API, Doubt } from '../../summarize/doubt.ts';
import { INSTRUCTIONS } from '../../summarize/instructions.ts';
import { executableOf, runAgent } from '../../summarize/run-agent.ts';
import { readRange, statFile } from '../../system/read.ts';
import { asFields, asList, asText, type Fields, parseJson } from '../../text/json.ts';
import { identityOf, userConfig } from './account.ts';

// Everything that lets the model act, or that tells other programs of the run.
const FEATURES = [
  ...['hooks', 'shell_tool', 'unified_exec', 'multi_agent', 'apps', 'plugins', 'goals', 'memories'],
  ...['image_generation', 'view_image', 'browser_use', 'computer_use', 'tool_suggest', 'sleep_tool'],
];
const FEATURES_OFF = overrides(Object.fromEntries(FEATURES.map((name) => [`features.${name}`, false])));
const HEADER_BYTES = 256 << 10;

export const oneShot: OneShot = async (subject) => {
  const { payload, pid } = subject;
  const model = asText(payload.model);
  // The conversation may run on another provider than the one in the config.
  const provider = asText(payload.model_provider) ?? providerOf(asText(payload.transcript_path) ?? '');
  if (!provider || !(model || payload.model_provider))
    throw new Doubt('its hook and transcript do not name its model and provider', CHOOSE_API);
  const identity = identityOf(provider, subject);
  const codex = executableOf('codex', pid);

  const ask = async (input: string) => {
    const servers = await mcpServers(codex);
    const args = (folder: string) => {
      writeFileSync(join(folder, 'instructions.md'), INSTRUCTIONS);
      const config = overrides({
        notify: [],
        model_provider: provider,
        model_instructions_file: join(folder, 'instructions.md'),
        model_reasoning_effort: 'low',
        web_search: 'disabled',
        project_doc_max_bytes: 0,
        include_permissions_instructions: false,
        include_environment_context: false,
        'skills.include_instructions': false,
        ...Object.fromEntries(servers.map((name) => [`mcp_servers.${name}.enabled`, false])),
      });
      return [
        'exec',
        '--ephemeral',
        '--skip-git-repo-check',
        '-s',
        'read-only',
        ...(model ? ['-m', model] : []),
        ...FEATURES_OFF,
        ...config,
        '-',
      ];
    };
    const { stdout, failure } = await runAgent(codex, args, { input });
    if (failure) throw new Error(failure);
    return { text: stdout };
  };
  const attempt = { name: `codex exec (${model ?? 'its default model'})`, needs: [], ask };
  return { identity, isFixedAtStart: true, attempts: [attempt] };
};

/** With no conversation to go by, the model and the provider are those of the user's config. */
export function trialPayload(): Fields {
  const { model, model_provider = 'openai' } = userConfig();
  return { model, model_provider };
}

// MCP servers can only be switched off one by one, and only Codex knows all the places that add them.
async function mcpServers(codex: string): Promise<string[]> {
  const { stdout, failure } = await runAgent(codex, () => ['mcp', 'list', '--json', ...FEATURES_OFF], {
    input: '',
  });
  const list = parseJson(stdout);
  const names = asList(list).map(({ name }) => asText(name) ?? '');
  if (failure || !Array.isArray(list) || names.some((name) => !/^[\w-]+$/.test(name))) {
    throw new Error(failure ?? 'could not be sure to switch off every MCP server');
  }
  return names;
}

function overrides(config: Fields): string[] {
  return Object.entries(config).flatMap(([key, value]) => ['-c', `${key}=${JSON.stringify(value)}`]);
}

function providerOf(transcript: string): string | undefined {
  if (!statFile(transcript)) return undefined;
  const [header = ''] = readRange(transcript, 0, HEADER_BYTES).toString().split('\n', 1);
  return asText(asFields(asFields(parseJson(header)).payload).model_provider);
}
