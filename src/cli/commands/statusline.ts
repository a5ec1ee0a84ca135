import { post } from '../../ipc/post.ts';
import { readPayload } from '../stdin.ts';

export async function run(): Promise<void> {
  const payload = await readPayload();
  if (process.env.TMUX) post('statusline', payload, Number(process.env.CLAUDE_PID) || undefined);
}
