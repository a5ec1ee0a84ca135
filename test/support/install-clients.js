// Puts the real, pinned agent clients into a sandbox, pointed at a scripted model.
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './sandbox.js';

const MODULES = join(ROOT, 'test/clients/node_modules');
const PLATFORM = `${process.platform}-${process.arch}`;

function link(box, name, ...candidates) {
  const target = candidates.map((path) => join(MODULES, path)).find(existsSync);
  if (!target) throw new Error(`${name} is not installed; run: npm run test:clients`);
  rmSync(join(box.bin, name), { force: true });
  symlinkSync(target, join(box.bin, name));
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
    ...settings,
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

export function installOpenCode(box, url) {
  link(box, 'opencode', `opencode-${PLATFORM}/bin/opencode`);
  Object.assign(box.env, {
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    npm_config_offline: 'true',
    TMPDIR: box.dir,
  });
  const models = { scripted: { name: 'Scripted', limit: { context: 200_000, output: 8000 } } };
  box.write('.config/opencode/opencode.json', {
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

/** A repository to work in. `sh hold.sh NAME` runs there until `release(NAME)`. */
export function makeProject(box) {
  box.repository('project', 'login-fix');
  box.write('project/hold.sh', 'while [ -e hold.sh ] && [ ! -e "$1.go" ]; do sleep 0.05; done\n');
  box.release = (name) => box.write(`project/${name}.go`, '');
}
