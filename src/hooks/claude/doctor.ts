import { join } from 'node:path';
import { readJson } from '../../system/read.ts';
import { fault, note } from '../../text/finding.ts';
import { asFields, parseJson } from '../../text/json.ts';
import type { DoctorChecks, Silencer } from '../adapter.ts';
import { commandOf, flagsOf } from '../command-line.ts';
import { hasEntry } from '../wiring/entry.ts';
import { GRAMMAR } from './command-line.ts';

export const doctor: DoctorChecks = {
  usageSign: 'projects',
  findHooksOff: (text, path) =>
    asFields(parseJson(text)).disableAllHooks === true
      ? fault('Claude Code has all hooks off', `remove disableAllHooks from ${path}`)
      : undefined,
  findOtherWiring: (text) =>
    /"paneline@[^"]*": *true/.test(text)
      ? note('Claude Code is wired by its plugin, which cannot show the context used', 'paneline setup')
      : undefined,
  findSilencer: (args, cwd) => byCommandLine(args) ?? byProject(cwd),
};

function byCommandLine(args: string[]): Silencer | undefined {
  const [command] = commandOf(args, 'claude', /^$/);
  if (command === 'agents' || command === 'attach')
    return {
      of: 'hooks',
      cause: 'its conversations run in a daemon, whose hooks name no pane',
      fix: 'end the background job, and run: claude --resume',
    };
  const flag = flagsOf(args, GRAMMAR).find(
    ({ name, value }) =>
      /^--(?:safe-mode|bare)$/.test(name) ||
      (name === '--setting-sources' && !value.includes('user')) ||
      (name === '--settings' && /"disableAllHooks": *true/.test(value)),
  );
  return (
    flag && { of: 'hooks', cause: `it was started with ${flag.name}`, fix: `start it without ${flag.name}` }
  );
}

function byProject(cwd: string): Silencer | undefined {
  for (const path of ['settings.local.json', 'settings.json'].map((name) => join(cwd, '.claude', name))) {
    const { disableAllHooks, statusLine } = asFields(readJson(path));
    if (disableAllHooks === true)
      return {
        of: 'hooks',
        cause: `${path} turns all hooks off`,
        fix: 'remove disableAllHooks from that file',
      };
    if (statusLine && !hasEntry(JSON.stringify(statusLine)))
      return {
        of: 'statusLine',
        cause: `${path} has a statusLine of its own`,
        fix: 'move that statusLine to your own settings.json, and run: paneline setup',
      };
  }
  return undefined;
}
