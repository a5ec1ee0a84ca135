import { AGENT_HELP } from '../hooks/help-texts.ts';
import { STATES } from '../state/states.ts';
import {
  AGENT_CHOICE,
  ALERT_CHOICE,
  type CliCommand,
  type Flag,
  type NamedCommand,
  type Values,
} from './command.ts';

const on = (about: string, short?: string): Flag => ({ type: 'boolean', about, ...(short && { short }) });
const value = (about: string, values?: Values): Flag => ({ type: 'string', about, ...values });

const CHANGE_FLAGS = {
  yes: on('Do not ask first', 'y'),
  'dry-run': on('Show every line that would change, and change nothing', 'n'),
};

export const COMMANDS: Record<string, CliCommand> = {
  setup: {
    usage: '[--yes] [--dry-run] [--agents NAMES] [--alerts ROUTES]',
    about: 'Connect paneline to tmux and to your agents',
    example: 'paneline setup --alerts desktop,bell',
    flags: {
      ...CHANGE_FLAGS,
      agents: value('Set up only these agents, and remember the choice', AGENT_CHOICE),
      alerts: value('Turn on alerts by these routes; auto suits your terminal', ALERT_CHOICE),
    },
    load: () => import('./commands/setup.ts'),
  },
  uninstall: {
    usage: '[--yes] [--dry-run]',
    about: 'Undo setup, and delete saved summaries',
    example: 'paneline uninstall',
    flags: CHANGE_FLAGS,
    load: () => import('./commands/uninstall.ts'),
  },
  demo: {
    usage: '',
    about: 'Try it on a private tmux server, with scripted agents',
    example: 'paneline demo',
    load: () => import('./commands/demo.ts'),
  },
  status: {
    usage: '[--json] [--follow]',
    about: 'List every agent, most urgent first',
    example: "paneline status --json | jq '.[].goal'",
    flags: {
      json: on('Print a JSON array'),
      follow: on('Print again on every change; with --json, one array a line', 'f'),
    },
    load: () => import('./commands/status.ts'),
  },
  next: {
    usage: '[--to PANE] [--client NAME]',
    about: 'Go to the agent that most needs you; repeat for the rest',
    example: 'paneline next',
    flags: { to: value('Go to this pane instead'), client: value('The tmux client to move') },
    load: () => import('./commands/next.ts'),
  },
  pick: {
    usage: '[--stay]',
    about: 'Choose an agent from a live list',
    example: 'tmux display-popup -E paneline pick',
    flags: { stay: on('Stay open after going to an agent, as a live board', 's') },
    load: () => import('./commands/pick.ts'),
  },
  mark: {
    usage: 'read|unread [--pane TARGET]',
    about: 'Clear a done, a question or an error, or bring the badge back',
    example: 'paneline mark read --pane %3',
    flags: { pane: value('Whose; by default this pane') },
    args: [1, 1],
    words: ['read', 'unread'],
    load: () => import('./commands/mark.ts'),
  },
  recent: {
    usage: '[--json]',
    about: 'List past conversations',
    example: 'paneline recent',
    flags: { json: on('Print a JSON array') },
    load: () => import('./commands/recent.ts'),
  },
  resume: {
    usage: 'ID | --all',
    about: 'Open a past conversation in a new window',
    example: 'paneline resume --all',
    flags: { all: on('Open those that were live when the last tmux server ended', 'a') },
    args: [0, 1],
    load: () => import('./commands/resume.ts'),
  },
  log: {
    usage: '[--follow] [--json]',
    about: 'List recent state changes and their evidence',
    example: 'paneline log --follow',
    flags: { follow: on('Keep printing new changes', 'f'), json: on('Print one JSON object a line') },
    load: () => import('./commands/log.ts'),
  },
  doctor: {
    usage: '[--pane TARGET | --live [--agent NAME]]',
    about: 'Check the installation, or explain one pane',
    example: 'paneline doctor --pane %3',
    flags: {
      pane: value('Explain why this pane shows what it shows'),
      live: on('Make one real model call and one GitHub request, and send a test alert'),
      agent: value('With --live: whose account to try; by default the first that has a way to a model', {
        takes: 'agents',
      }),
    },
    load: () => import('./commands/doctor.ts'),
  },
  signal: {
    usage: 'STATE [TEXT]',
    about: "Set this pane's state from a script",
    example: 'make; paneline signal done "build finished"',
    args: [1, Number.POSITIVE_INFINITY],
    words: STATES,
    load: () => import('./commands/signal.ts'),
  },
  watch: {
    usage: '[--off]',
    about: "Read this pane's state from escape sequences, which cross SSH",
    example: 'paneline watch && ssh build-host',
    flags: { off: on('Stop watching') },
    load: () => import('./commands/watch.ts'),
  },
  render: {
    usage: '--line 1|2 [--pane TARGET] [--width N] [--wrap N]',
    about: 'Print one row of the bar, for #(...)',
    example: 'paneline render --line 2 --pane %3 --width 120',
    flags: {
      line: value('Which row', { words: ['1', '2'] }),
      pane: value('Whose row; by default this pane'),
      width: value("Its columns; by default the client's"),
      wrap: value("For line 2: line 1's width, where that differs; 0 for no line 1"),
    },
    load: () => import('./commands/render.ts'),
  },
  summarize: {
    usage: '--dry-run TRANSCRIPT',
    about: 'Print what a summary would send to the model, and send nothing',
    example: AGENT_HELP.summarizeExample,
    flags: { 'dry-run': on('Required', 'n') },
    args: [1, 1],
    takes: 'files',
    load: () => import('./commands/summarize.ts'),
  },
  hook: {
    usage: 'AGENT',
    about: "Take a hook's payload on stdin, for wiring by hand",
    example: AGENT_HELP.hookExample,
    args: [1, 1],
    takes: 'agents',
    silent: true,
    load: () => import('./commands/hook.ts'),
  },
  statusline: {
    usage: '',
    about: AGENT_HELP.statusLine,
    example: 'paneline statusline < payload.json',
    silent: true,
    load: () => import('./commands/statusline.ts'),
  },
  completion: {
    usage: 'bash|zsh|fish',
    about: "Print a script that lets your shell complete paneline's commands",
    example: 'eval "$(paneline completion bash)"',
    args: [1, 1],
    words: ['bash', 'zsh', 'fish'],
    load: () => import('./commands/completion.ts'),
  },
  service: { usage: 'SCRIPTS', args: [1, 1], load: () => import('./internal/service.ts') },
  load: { usage: '', load: () => import('./internal/load.ts') },
  refresh: { usage: 'AGENT', args: [1, 1], silent: true, load: () => import('./internal/refresh.ts') },
  'refresh-repo': {
    usage: 'PANE | watch',
    args: [1, 1],
    silent: true,
    load: () => import('./internal/refresh-repo.ts'),
  },
  'watch-pipe': {
    usage: 'PANE SERVER [PID]',
    args: [2, 3],
    silent: true,
    load: () => import('./internal/watch-pipe.ts'),
  },
  'demo-agent': { usage: 'INDEX', args: [1, 1], load: () => import('./internal/demo-agent.ts') },
};

export function findCommand(name: string): CliCommand | undefined {
  return Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
}

export function publicCommands(): NamedCommand[] {
  return Object.entries(COMMANDS).filter(([, { about }]) => about);
}
