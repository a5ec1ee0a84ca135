import { commandOf, type Grammar } from '../command-line.ts';

export const GRAMMAR: Grammar = {
  program: 'codex',
  switches:
    /^--(?:all|approve-for-me|cloud|ephemeral|full-auto|json|last|oss|search|skip-git-repo-check|strict-config|trust|worktree|yolo|(?:dangerously|ignore|include|no)-[\w-]+)$/,
  wordFlags:
    /^(?:-[amps]|--(?:ask-for-approval|color|disable|enable|env|local-provider|model|profile|remote|sandbox))$/,
  commands: { exec: 0, e: 0, review: 0, resume: 1, fork: 1 },
};

/** The subcommand and what follows it, if only overrides of the config come first. */
export function subcommandOf(args: string[]): string[] {
  return commandOf(args, GRAMMAR.program, /^(?:-c|--(?:config|enable|disable))$/);
}

export function isSharedDaemon(args: string[]): boolean {
  const [command, next = '-'] = subcommandOf(args);
  // Any other word after it is more of a prompt.
  return command === 'app-server' && /^(?:-|(?:daemon|proxy)$)/.test(next);
}

export function runsOnce(args: string[]): boolean {
  return /^(?:exec|e|review)$/.test(commandOf(args, GRAMMAR.program, /^-/)[0] ?? '');
}
