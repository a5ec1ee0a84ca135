import { basename } from 'node:path';
import { agentOfTranscript } from '../../hooks/agents.ts';
import { INSTRUCTIONS } from '../../summarize/instructions.ts';
import { buildPrompt } from '../../summarize/prompt.ts';
import { readConversation } from '../../summarize/read-conversation.ts';
import { loadSummary } from '../../summarize/saved.ts';
import { isUndone } from '../../summarize/standing.ts';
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
  const read = agent?.transcript && readConversation(path, agent.transcript.entries);
  if (!read?.entries.length) throw new Error(`${path} holds no conversation, so nothing would be sent`);
  const { entries } = read;
  const saved = loadSummary(
    agent?.name ?? '',
    agent?.transcript?.conversationIn(start) ?? basename(path, '.jsonl'),
  );
  const previous = saved && !isUndone(saved, read) ? saved : undefined;
  const root = start.match(/"cwd": ?"([^"]+)"/)?.[1];
  print(
    INSTRUCTIONS,
    '',
    buildPrompt({ entries, previous, root, finished: entries.at(-1)?.kind === 'agent' }),
  );
}
