import { AGENTS } from '../../hooks/agents.ts';
import { hookMessage } from '../../ipc/encode.ts';
import { post } from '../../ipc/post.ts';
import { readPayload } from '../stdin.ts';

// The command has the name of the source that it stands for.
const SOURCE = 'statusline';

export async function run(): Promise<void> {
  const text = await readPayload();
  const pidVariable = AGENTS.find(({ statusLine }) => statusLine?.source === SOURCE)?.statusLine?.pidVariable;
  if (process.env.TMUX)
    post(hookMessage(SOURCE, text), { pid: Number(process.env[pidVariable ?? '']) || undefined });
}
