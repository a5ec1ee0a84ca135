// Puts the real, pinned agent clients into a sandbox, pointed at a scripted model.
import { randomInt } from 'node:crypto';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from './sandbox.js';

const MODULES = join(ROOT, 'test/clients/node_modules');
const NEWER_NODE = join(ROOT, '.cache/clients-node/bin/node');
const PLATFORM = `${process.platform}-${process.arch}`;

function link(box, name, ...candidates) {
  const target = candidates.map((path) => resolve(MODULES, path)).find(existsSync);
  if (!target) throw new Error(`${name} is not installed; run: npm run test:clients`);
  rmSync(join(box.bin, name), { force: true });
  symlinkSync(target, join(box.bin, name));
}

// Some clients need a newer Node than paneline does. scripts/install-clients fetches one where this is older.
function useNewerNode(box) {
  if (existsSync(NEWER_NODE)) link(box, 'node', NEWER_NODE);
}

export function installClaude(box, modelEnv, { version = 'current', settings = {}, approved = true } = {}) {
  const binary = `@anthropic-ai/claude-code-${PLATFORM}/claude`;
  link(box, 'claude', `claude-${version}/node_modules/${binary}`, binary);
  Object.assign(box.env, modelEnv, {
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    CLAUDE_CODE_TMPDIR: box.dir,
    XDG_RUNTIME_DIR: box.dir,
  });
  box.write('.claude.json', {
    hasCompletedOnboarding: true,
    hasSeenAutoDefaultNudge: true,
    customApiKeyResponses: {
      approved: approved ? [modelEnv.ANTHROPIC_API_KEY.slice(-20)] : [],
      rejected: [],
    },
    projects: { [box.path('project')]: { hasTrustDialogAccepted: true } },
  });
  box.write('.claude/settings.json', {
    permissions: { defaultMode: 'default', allow: ['Bash(sh hold.sh:*)', 'Bash(claude:*)'] },
    // A recap can come at once in a pane that nobody watches, and takes the place of the turn's outcome.
    awaySummaryEnabled: false,
    ...settings,
  });
}

/** Takes Claude Code's key away, and stores a made-up subscription's login. */
export function subscribeClaude(box) {
  delete box.env.ANTHROPIC_API_KEY;
  box.write('.claude/.credentials.json', {
    claudeAiOauth: {
      accessToken: 'stored-login',
      refreshToken: 'made-up',
      expiresAt: Date.now() + 86_400_000,
      scopes: ['user:inference', 'user:profile'],
      subscriptionType: 'max',
    },
  });
}

export function installCodex(box, url, config = '') {
  link(box, 'codex', '.bin/codex');
  box.env.SCRIPTED_KEY = 'made-up';
  box.write(
    '.codex/config.toml',
    `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
approval_policy = "on-request"
sandbox_mode = "read-only"
${config}
[analytics]
enabled = false
[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
[projects."${box.path('project')}"]
trust_level = "trusted"
`,
  );
}

const OPENCODE_BINARIES = {
  opencode: `opencode-${PLATFORM}/bin/opencode`,
  opencode2: `@opencode/cli-${PLATFORM}/bin/opencode`,
  kilo: `@kilocode/cli-${PLATFORM}/bin/kilo`,
};

/** Either version of OpenCode, or its fork Kilo. */
export function installOpenCode(box, url, binary = 'opencode') {
  const name = binary.replace('2', '');
  link(box, name, OPENCODE_BINARIES[binary]);
  for (const feature of ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS'])
    box.env[`${name.toUpperCase()}_DISABLE_${feature}`] = '1';
  Object.assign(box.env, { npm_config_offline: 'true', TMPDIR: box.dir });
  // Its background service has one fixed port otherwise. These lie below the ports that the system hands out.
  if (binary === 'opencode2') box.write('.config/opencode/service.json', { port: randomInt(20_000, 30_000) });
  const models = { scripted: { name: 'Scripted', limit: { context: 200_000, output: 8000 } } };
  box.write(`.config/${name}/${name}.json`, {
    ...(name === 'kilo' && { snapshot: false }),
    model: 'scripted/scripted',
    permission: { bash: 'ask' },
    provider: {
      scripted: {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${url}/v1`, apiKey: 'made-up' },
        models,
      },
    },
  });
}

export function installGemini(box, url, { trusted = true } = {}) {
  link(box, 'gemini', '.bin/gemini');
  Object.assign(box.env, { GEMINI_API_KEY: 'made-up', GOOGLE_GEMINI_BASE_URL: url, TMPDIR: box.dir });
  box.write('.gemini/settings.json', {
    security: { auth: { selectedType: 'gemini-api-key' } },
    model: { name: 'gemini-2.5-flash' },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
  });
  box.write('.gemini/trustedFolders.json', {
    [box.path('project')]: trusted ? 'TRUST_FOLDER' : 'DO_NOT_TRUST',
  });
}

export function installCopilot(box, url) {
  link(box, 'copilot', '.bin/copilot');
  Object.assign(box.env, {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: 'made-up',
    COPILOT_MODEL: 'scripted',
    COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '200000',
  });
  box.write('.copilot/config.json', { trustedFolders: [box.path('project')] });
}

/** Pi asks for nothing by itself, so an extension asks before each command. */
export function installPi(box, url) {
  link(box, 'pi', '.bin/pi');
  useNewerNode(box);
  Object.assign(box.env, { PI_OFFLINE: '1', TMPDIR: box.dir });
  const models = [{ id: 'scripted', contextWindow: 200_000 }];
  box.write('.pi/agent/models.json', {
    providers: { scripted: { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'made-up', models } },
  });
  box.write('.pi/agent/settings.json', { defaultProvider: 'scripted', defaultModel: 'scripted' });
  box.write(
    '.pi/agent/extensions/ask.js',
    `export default (pi) => pi.on('tool_call', async ({ toolName, input }, { ui }) => {
  if (input.command === 'ask') await ui.select('Which database?', ['Postgres', 'SQLite']);
  else if (toolName === 'bash' && !(await ui.confirm('Run it?', input.command))) return { block: true };
});`,
  );
}

export function installQwen(box, url) {
  link(box, 'qwen', '.bin/qwen');
  useNewerNode(box);
  Object.assign(box.env, {
    OPENAI_API_KEY: 'made-up',
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_MODEL: 'scripted',
    TMPDIR: box.dir,
  });
  box.write('.qwen/settings.json', {
    security: { auth: { selectedType: 'openai' } },
    tools: { approvalMode: 'default' },
    general: { enableAutoUpdate: false },
    privacy: { usageStatisticsEnabled: false },
    ui: { enableFollowupSuggestions: false },
    model: { generationConfig: { contextWindowSize: 200_000 } },
  });
}

export function installKimi(box, url) {
  link(box, 'kimi', '.bin/kimi');
  useNewerNode(box);
  box.env.TMPDIR = box.dir;
  box.write(
    '.kimi-code/config.toml',
    `default_model = "scripted"
telemetry = false
[providers.scripted]
type = "openai"
base_url = "${url}/v1"
api_key = "made-up"
[models.scripted]
provider = "scripted"
model = "scripted"
max_context_size = 200000
`,
  );
}

export async function installCline(box, url) {
  link(box, 'cline', '.bin/cline');
  box.env.TMPDIR = box.dir;
  await box.run('cline', [
    'auth',
    '-p',
    'openai-compatible',
    '-k',
    'made-up',
    '-m',
    'scripted',
    '-b',
    `${url}/v1`,
  ]);
}

/** A repository to work in. `sh hold.sh NAME` runs there until `release(NAME)`. */
export function makeProject(box) {
  box.repository('project', 'login-fix');
  box.write('project/hold.sh', 'while [ -e hold.sh ] && [ ! -e "$1.go" ]; do sleep 0.05; done\n');
  box.release = (name) => box.write(`project/${name}.go`, '');
}
