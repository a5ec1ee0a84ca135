import { join } from 'node:path';
import { readConfigs, readConfigText, scriptsIn } from '../../summarize/agent-config.ts';
import { variablesMatching } from '../../summarize/agent-environment.ts';
import type { OneShot, Subject } from '../../summarize/backend.ts';
import { CHOOSE_API, commandLineDoubt, Doubt, pluginDoubt, soundsLikeLogin } from '../../summarize/doubt.ts';
import { INSTRUCTIONS } from '../../summarize/instructions.ts';
import { runAgent } from '../../summarize/run-agent.ts';
import { asFields, asText } from '../../text/json.ts';
import { piConfigDir } from './config.ts';

const LEAN = ['session', 'tools', 'extensions', 'skills', 'context-files', 'prompt-templates', 'mcp'];
const ROUTE_FLAG = /^(?:-e|--(?:extension|api-key|agent-dir))$/;
const ROUTE_CODE = /before_provider_(?:headers|request)|setRuntimeApiKey/;

export const oneShot: OneShot = async (subject) => {
  const { payload } = subject;
  const [provider, model] = [asText(payload.provider), asText(payload.model)];
  if (!(provider && model) && !payload.isTrial)
    throw new Doubt('it has not named the model of this conversation', CHOOSE_API);
  requireNoOtherRoute(subject);
  const choice = provider && model ? ['--provider', provider, '--model', model] : [];
  const args = [
    '-p',
    ...LEAN.map((what) => `--no-${what}`),
    '--thinking',
    'off',
    '--system-prompt',
    INSTRUCTIONS,
    ...choice,
  ];

  async function ask(input: string) {
    const { stdout, failure } = await runAgent('pi', () => args, { input });
    if (failure) throw new Error(failure);
    return { text: stdout };
  }
  // The extension has passed on Pi's own variables. A stored login is read afresh by Pi too, but its models are not.
  const identity = [
    piConfigDir(),
    variablesMatching(/_(?:API_KEY|BASE_URL)$/),
    readConfigText(join(piConfigDir(), 'models.json')),
  ];
  return {
    identity,
    isFixedAtStart: true,
    attempts: [{ name: `pi -p (${model ?? 'its default model'})`, needs: [], ask }],
  };
};

// A one-shot has neither the agent's flags nor its extensions.
function requireNoOtherRoute({ payload, cwd }: Subject): void {
  const flag = (Array.isArray(payload.flags) ? payload.flags : []).find((name) => ROUTE_FLAG.test(name));
  if (flag) throw commandLineDoubt(flag);
  if (!piConfigDir().startsWith('/'))
    throw new Doubt('PI_CODING_AGENT_DIR is a relative path', 'give the whole path');
  if (payload.isFromExtension)
    throw new Doubt('its provider comes from an extension, and a one-shot loads none', CHOOSE_API);
  const folders = [piConfigDir(), join(cwd, '.pi')];
  const listed = readConfigs(
    folders.map((folder) => join(folder, 'settings.json')),
    JSON.parse,
  )
    .flatMap(({ fields }) => [fields.packages ?? [], fields.extensions ?? []].flat())
    .map((item) => `${asFields(item).source ?? item}`);
  const extension =
    listed.find((name) => soundsLikeLogin(name)) ??
    folders
      .flatMap((folder) => scriptsIn(join(folder, 'extensions')))
      .find((path) => ROUTE_CODE.test(readConfigText(path) ?? ''));
  if (extension) throw pluginDoubt(extension);
}
