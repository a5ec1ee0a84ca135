// The command that runs in a resumed conversation's window.
import { findAgent } from '../hooks/agents.ts';
import { processes } from '../system/process/processes.ts';
import { keyOf, type PastConversation } from './conversations.ts';
import { folderVariables } from './variables.ts';

const NAME = 'paneline-resume-';

// With job control, tmux sees the agent as the pane's command. There is no prompt to suspend it to.
const SCRIPT = [
  'set -m',
  'cd "$1" && shift && "$@"',
  'status=$?',
  'while [ $status -gt 128 ] && [ "$(kill -l $status)" = TSTP ]; do fg >/dev/null; status=$?; done',
  '[ $status = 0 ] && exit',
  'echo',
  'echo "paneline: the agent ended with exit status $status. Press Enter to close this window."',
  'read -r line',
].join('; ');

/** Ids and folders are words of their own, which neither tmux nor the shell reads as code. */
export function launchCommand(conversation: PastConversation): string[] {
  const { id, cwd, variables } = conversation;
  const agent = findAgent(conversation.agent);
  if (!agent?.resume) throw new Error(`this version of paneline cannot resume ${conversation.agent}`);
  const names = folderVariables(agent);
  // The tmux server may have another account's folder in its environment.
  const unset = names.flatMap((name) => ['-u', name]);
  const set = names.flatMap((name) => (variables[name] ? `${name}=${variables[name]}` : []));
  const command = [
    '/usr/bin/env',
    ...unset,
    `PATH=${process.env.PATH}`,
    ...set,
    agent.name,
    agent.resume.argument,
    id,
  ];
  return ['/bin/sh', '-c', SCRIPT, `${NAME}${keyOf(conversation)}`, cwd, ...command];
}

/** The key of the conversation that a pane was opened for. Some agents name theirs only at the next prompt. */
export function launchedKey(panePid: number): string | undefined {
  const args = processes.argumentsOf(panePid);
  return args[0] === '/bin/sh' ? args.find((word) => word.startsWith(NAME))?.slice(NAME.length) : undefined;
}
