import type { Report } from '../state/report.ts';
import type { Fields } from '../text/json.ts';
import type { Adapter } from './adapter.ts';
import { claude } from './claude/index.ts';
import { cline } from './cline/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { gemini } from './gemini/index.ts';
import { kilo } from './kilo/index.ts';
import { kimi } from './kimi/index.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import { qwen } from './qwen/index.ts';

/** The order matters only to lists that are printed. */
export const AGENTS: Adapter[] = [claude, codex, opencode, gemini, copilot, pi, qwen, kilo, kimi, cline];

export function findAgent(name: string | undefined): Adapter | undefined {
  return AGENTS.find((agent) => agent.name === name);
}

/** Reads a payload that came under `channel`, the name of an agent or of its statusLine. */
export function readReport(channel: string, payload: Fields): { agent: Adapter; report: Report } | undefined {
  const agent = findAgent(channel) ?? AGENTS.find(({ statusLine }) => statusLine?.channel === channel);
  const report = agent?.name === channel ? agent.readHook?.(payload) : agent?.statusLine?.read(payload);
  return agent && report && { agent, report };
}

/** The agent whose transcripts start like this. */
export function agentOfTranscript(start: string): Adapter | undefined {
  const writers = AGENTS.filter(({ transcript }) => transcript);
  return (
    writers.find(({ transcript }) => transcript?.opening?.test(start)) ??
    writers.find(({ transcript }) => !transcript?.opening)
  );
}
