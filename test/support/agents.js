// What the scenario has to know of each real client. A step is an answer of the scripted model.
import * as install from './install-clients.js';

const TEXT = 'Which database?';
const options = ['Postgres', 'SQLite'].map((label) => ({ label, description: label }));
const questions = [{ id: 'db', question: TEXT, header: 'Database', options, multiSelect: false }];
const shell = (tool, more) => (command) => ({ tool, input: { command, description: 'A step', ...more } });

const USUAL = {
  approve: 'Enter',
  deny: 'Escape',
  interrupt: 'Escape',
  /** The badge after a denial. Some go on with the turn, and tell the model. */
  denied: '',
  evidence: 'hooks',
  hasModel: false,
  context: '25% ctx',
  step: 'A step',
};

// OpenCode 2 drops an Enter that comes before it has loaded its model.
export const OPENCODE_READY = /Ask anything[\s\S]*Scripted/;

const opencode = (name, binary, tool) => ({
  name,
  install: (box, { url }) => install.installOpenCode(box, url, binary),
  ready: OPENCODE_READY,
  run: shell(tool),
  dialog: 'Allow once',
  question: { tool: 'question', input: { questions: [{ question: TEXT, header: 'Database', options }] } },
  interruptsTwice: true,
  renew: '/new',
  hasModel: true,
});

const ROWS = {
  'Claude Code': {
    name: 'claude',
    install: (box, { env }) => install.installClaude(box, env),
    ready: '❯',
    run: shell('Bash'),
    dialog: 'Do you want to proceed',
    question: { tool: 'AskUserQuestion', input: { questions: questions.map(({ id, ...rest }) => rest) } },
    renew: '/clear',
    hasModel: true,
  },
  Codex: {
    name: 'codex',
    command: 'codex --no-daemon --dangerously-bypass-hook-trust',
    install: (box, { url }) => install.installCodex(box, url),
    ready: 'Ask Codex',
    run: (cmd) => ({
      tool: 'exec_command',
      input: { cmd, sandbox_permissions: 'require_escalated', justification: 'A step' },
    }),
    dialog: 'Yes, proceed',
    asksOnlyIn: ['BTab', /Plan mode/i],
    question: {
      tool: 'request_user_input',
      input: { questions: questions.map(({ multiSelect, ...rest }) => rest) },
    },
    renew: '/new',
    hasModel: true,
    context: '16% ctx',
    step: 'Run touch made',
  },
  'OpenCode 1': opencode('opencode', 'opencode', 'bash'),
  'OpenCode 2': opencode('opencode', 'opencode2', 'shell'),
  // Only its Linux build is pinned.
  ...(process.platform === 'linux' && { Kilo: { ...opencode('kilo', 'kilo', 'bash'), asksWhy: true } }),
  'Gemini CLI': {
    name: 'gemini',
    install: (box, { url }) => install.installGemini(box, url),
    ready: 'Type your message',
    run: shell('run_shell_command'),
    dialog: 'Allow once',
    question: {
      tool: 'ask_user',
      input: { questions: [{ header: 'Database', question: TEXT, type: 'choice', options }] },
    },
    renew: '/clear',
    context: '5% ctx',
  },
  'Copilot CLI': {
    name: 'copilot',
    install: (box, { url }) => install.installCopilot(box, url),
    ready: '/ commands',
    run: shell('bash'),
    dialog: 'Do you want to run',
    interrupt: 'C-c',
    question: {
      tool: 'ask_user',
      input: {
        message: TEXT,
        requestedSchema: { properties: { db: { type: 'string', enum: ['Postgres'] } } },
      },
    },
    renew: '/new',
  },
  Pi: {
    name: 'pi',
    install: (box, { url }) => install.installPi(box, url),
    ready: '/200k',
    run: (command) => ({ tool: 'bash', input: { command } }),
    dialog: 'enter select',
    denied: '✅',
    question: { tool: 'bash', input: { command: 'ask' } },
    renew: '/new',
    hasModel: true,
    step: 'Run touch made',
  },
  'Qwen Code': {
    name: 'qwen',
    install: (box, { url }) => install.installQwen(box, url),
    ready: 'Type your message',
    run: shell('run_shell_command', { is_background: false }),
    dialog: 'allow once',
    question: { tool: 'ask_user_question', input: { questions: questions.map(({ id, ...rest }) => rest) } },
    renew: '/clear',
  },
  'Kimi Code': {
    name: 'kimi',
    install: (box, { url }) => install.installKimi(box, url),
    firstDialog: ['Trust this project?', 'Enter'],
    ready: 'context:',
    run: shell('Bash'),
    dialog: 'Approve once',
    denied: '✅',
    question: {
      tool: 'AskUserQuestion',
      input: { questions: [{ question: TEXT, header: 'Database', options }] },
    },
    renew: '/new',
    context: '50k ctx',
  },
  Cline: {
    name: 'cline',
    command: 'cline --auto-approve false',
    install: (box, { url }) => install.installCline(box, url),
    firstDialog: ['any other key to close', 'Escape'],
    ready: 'What can I do',
    run: (command) => ({ tool: 'run_commands', input: { commands: [command] } }),
    dialog: '[y] Approve',
    approve: 'y',
    deny: 'n',
    denied: '✅',
    question: { tool: 'ask_question', input: { question: TEXT, options: ['Postgres', 'SQLite'] } },
    renew: '/clear',
    evidence: 'screen',
    context: '50k ctx',
    step: 'Run touch made',
  },
};

export const REAL_AGENTS = Object.entries(ROWS).map(([label, row]) => ({
  ...USUAL,
  command: row.name,
  label,
  ...row,
}));
