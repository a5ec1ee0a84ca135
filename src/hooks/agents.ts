import { basename } from 'node:path';
import type { Adapter } from './adapter.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';

export const AGENTS: Adapter[] = [claude, codex, opencode, gemini];

export function findAgent(name: string | undefined): Adapter | undefined {
  return AGENTS.find((agent) => agent.name === name);
}

const INTERPRETER = /^(?:node|bun|deno|python[\d.]*|ruby|perl)$/;

/** The program that a process runs: its executable, or the script of an interpreter. Never an argument. */
export function programOf([executable = '', ...args]: string[]): string {
  // npm replaces its arguments with one title, such as "npm exec @openai/codex".
  if (executable.startsWith('npm ')) return 'npm';
  const script = INTERPRETER.test(basename(executable))
    ? args.find((arg) => !arg.startsWith('-'))
    : undefined;
  // An installer may keep each version as NAME/versions/NUMBER.
  const path = (script ?? executable).replace(/\/versions\/\d[^/]*$/, '');
  return basename(path).replace(/\.(?:exe|[cm]?js)$/, '');
}
