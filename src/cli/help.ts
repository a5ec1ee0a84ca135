import { type CliCommand, COMMANDS } from './table.ts';

export function generalHelp(): string {
  const rows = Object.entries(COMMANDS).flatMap(([name, { about }]) =>
    about ? [`  ${name.padEnd(12)}${about}`] : [],
  );
  return [
    'paneline shows which coding agent in tmux needs you, and what each one is doing.',
    '',
    'Usage: paneline COMMAND [--help]',
    '',
    ...rows,
    '',
    'Example: paneline setup',
  ].join('\n');
}

export function commandHelp(name: string, { usage, about, example, flags = {} }: CliCommand): string {
  const options = Object.entries(flags).map(([flag, { about }]) => `  --${flag.padEnd(10)}${about}`);
  const parts = [
    `Usage: paneline ${name} ${usage}`.trim(),
    about && `${about}.`,
    options.join('\n'),
    example && `Example: ${example}`,
  ];
  return parts.filter(Boolean).join('\n\n');
}
