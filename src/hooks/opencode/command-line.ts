import type { ProcessSigns } from '../adapter.ts';
import { commandOf } from '../command-line.ts';

// It takes a prompt only as a flag's value, so that any other flag before the first word rules out a subcommand.
const LEADING_FLAGS =
  /^(?:-s|--(?:log-level|port|hostname|mdns-domain|cors|dir|session|password|username|server))$/;
const LEADING_SWITCHES = /^(?:-c|--(?:print-logs|pure|mdns|continue|fork|mini|standalone))$/;

export function subcommandOf(program: string, args: string[]): string | undefined {
  const words = args.filter((arg) => !LEADING_SWITCHES.test(arg));
  return commandOf(words, program, LEADING_FLAGS)[0];
}

export function processSigns(program: string, aliases: string[]): ProcessSigns {
  return {
    aliases,
    isSharedDaemon: (args) => /^(?:serve|web)$/.test(subcommandOf(program, args) ?? ''),
    runsOnce: (args) => subcommandOf(program, args) === 'run',
  };
}
