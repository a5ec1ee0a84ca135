import { basename } from 'node:path';
import { agentOfTranscript } from '../../hooks/agents.ts';
import { readExchanges } from '../../summarize/conversation.ts';
import { buildPrompt, INSTRUCTIONS } from '../../summarize/prompt.ts';
import { loadSummary } from '../../summarize/saved.ts';
import { readRange, statFile } from '../../system/read.ts';
import type { Input } from '../input.ts';
import { UsageError } from '../input.ts';
import { print } from '../print.ts';

export function run({ flags, args: [path = ''] }: Input): void {
  if (!flags['dry-run']) throw new UsageError('summaries are made by hooks; this command needs --dry-run');
  if (!statFile(path)) throw new Error(`${path} is not a file`);
  const start = readRange(path, 0, 4096).toString();
  if (start.includes('{\0"')) throw new Error(`${path} is not UTF-8 text (was it saved as UTF-16?)`);
  const agent = agentOfTranscript(start);
  const exchanges = agent?.transcript ? readExchanges(path, agent.transcript) : [];
  if (!agent || exchanges.length === 0)
    throw new Error(`${path} holds no conversation, so nothing would be sent`);
  const conversation = agent.transcript?.conversationIn(start) ?? basename(path, '.jsonl');
  const finished = exchanges.at(-1)?.role === 'assistant';
  print(INSTRUCTIONS, '', buildPrompt(exchanges, loadSummary(agent.name, conversation), finished));
}
