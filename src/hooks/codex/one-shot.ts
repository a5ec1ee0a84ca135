import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import type { OneShot } from '../../summarize/backend.ts';
import { INSTRUCTIONS } from '../../summarize/prompt.ts';
import { executableOf, runAgent } from '../../summarize/run-agent.ts';
import { readRange, readText, statFile } from '../../system/read.ts';
import { asFields, asText, parseJson } from '../../text/json.ts';
import { codexHome } from './config.ts';

// Everything that lets the model act, or that tells other programs of the run.
const FEATURES_OFF = [
  ...['hooks', 'shell_tool', 'unified_exec', 'multi_agent', 'apps', 'plugins', 'goals', 'memories'],
  ...['image_generation', 'view_image', 'browser_use', 'computer_use', 'tool_suggest', 'sleep_tool'],
];
const HEADER_BYTES = 256 << 10;

export const oneShot: OneShot = async ({ payload, pid }) => {
  const model = asText(payload.model);
  const provider = providerOf(asText(payload.transcript_path) ?? '');
  const servers = Object.keys(asFields(parse(readText(join(codexHome(), 'config.toml')) ?? '').mcp_servers));
  // The conversation may run on another provider than the config's, and a dotted name cannot be switched off.
  if (!model || !provider || servers.some((name) => !/^[\w-]+$/.test(name))) return undefined;

  function args(folder: string): string[] {
    const instructions = join(folder, 'instructions.md');
    writeFileSync(instructions, INSTRUCTIONS);
    const config = {
      notify: [],
      model_provider: provider,
      model_instructions_file: instructions,
      model_reasoning_effort: 'low',
      web_search: 'disabled',
      project_doc_max_bytes: 0,
      ...Object.fromEntries(FEATURES_OFF.map((name) => [`features.${name}`, false])),
      ...Object.fromEntries(servers.map((name) => [`mcp_servers.${name}.enabled`, false])),
    };
    const overrides = Object.entries(config).flatMap(([key, value]) => [
      '-c',
      `${key}=${JSON.stringify(value)}`,
    ]);
    return [
      'exec',
      '--ephemeral',
      '--skip-git-repo-check',
      '-s',
      'read-only',
      '-m',
      `${model}`,
      ...overrides,
      '-',
    ];
  }

  async function ask(input: string) {
    const { stdout, failure } = await runAgent(executableOf('codex', pid), args, { input });
    if (failure) throw new Error(failure);
    return { text: stdout };
  }
  return { name: `codex exec (${model})`, ask };
};

function providerOf(transcript: string): string | undefined {
  if (!statFile(transcript)) return undefined;
  const [header = ''] = readRange(transcript, 0, HEADER_BYTES).toString().split('\n', 1);
  return asText(asFields(asFields(parseJson(header)).payload).model_provider);
}
