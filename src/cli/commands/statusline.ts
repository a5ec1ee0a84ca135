import { AGENTS } from '../../hooks/agents.ts';
import { hookMessage } from '../../ipc/encode.ts';
import { post } from '../../ipc/post.ts';
import { readPayload } from '../stdin.ts';

// The command has the name of the channel that it stands for.
const CHANNEL = 'statusline';

export async function run(): Promise<void> {
  const text = await readPayload();
  const pidVariable = AGENTS.find(({ statusLine }) => statusLine?.channel === CHANNEL)?.statusLine
    ?.pidVariable;
  if (process.env.TMUX)
    post(hookMessage(CHANNEL, text), { pid: Number(process.env[pidVariable ?? '']) || undefined });
}
