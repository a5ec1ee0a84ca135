import { fault, note } from '../../text/finding.ts';
import { asFields, parseJson } from '../../text/json.ts';
import type { DoctorChecks } from '../adapter.ts';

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
};
