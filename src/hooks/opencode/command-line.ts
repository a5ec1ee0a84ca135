import { commandOf } from '../command-line.ts';

// It takes a prompt only as a flag's value, so that any other flag before the first word rules out a subcommand.
const LEADING_FLAGS = /^(?:-s|--(?:log-level|port|hostname|mdns-domain|cors|dir|session|password|username))$/;
const LEADING_SWITCHES = /^(?:-c|--(?:print-logs|pure|mdns|continue|fork|mini))$/;

export function subcommandOf(args: string[]): string | undefined {
  const words = args.filter((arg) => !LEADING_SWITCHES.test(arg));
  return commandOf(words, 'opencode', LEADING_FLAGS)[0];
}

export function isSharedDaemon(args: string[]): boolean {
  return /^(?:serve|web)$/.test(subcommandOf(args) ?? '');
}
