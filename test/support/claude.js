// The real Claude Code in a world, and steps for the scripted model to have it take.
import { Client } from './client.js';
import { installClaude, makeProject } from './install-clients.js';
import { startModel } from './model.js';
import { world } from './world.js';

export const TASK = 'fix the login bug';
export const bash = (command, more) => ({ tool: 'Bash', input: { command, description: 'A step', ...more } });
export const load = (tool) => ({ tool: 'ToolSearch', input: { query: `select:${tool}` } });
export const delegate = {
  tool: 'Agent',
  input: { description: 'A part', prompt: 'SUBTASK', subagent_type: 'general-purpose' },
};
const option = (label) => ({ label, description: label });
export const question = {
  tool: 'AskUserQuestion',
  input: {
    questions: [
      {
        question: 'Which colour?',
        header: 'Colour',
        multiSelect: false,
        options: [option('Red'), option('Blue')],
      },
    ],
  },
};

/** Starts `command` in the window `api`, and waits for `ready` and then for paneline to have `evidence`. */
export async function startClaude({
  command = 'claude',
  ready = '❯',
  evidence = 'hooks',
  configure,
  prepare,
  ...options
} = {}) {
  const model = await startModel();
  const w = await world({
    settings: configure,
    prepare(box) {
      makeProject(box);
      installClaude(box, model.env, options);
      prepare?.(box, model);
    },
  });
  const claude = await new Client(w, 'api').launch(command, ready);
  await claude.has({ agent: 'claude', ...(evidence && { evidence }) });
  const ask = (...steps) => {
    model.script(TASK, ...steps);
    return claude.submit(TASK);
  };
  return { w, model, claude, ask };
}
