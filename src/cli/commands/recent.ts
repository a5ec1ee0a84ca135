import { keyOf } from '../../recent/conversations.ts';
import { openConversations } from '../../recent/open.ts';
import { lastRoster } from '../../recent/rosters.ts';
import { connect } from '../connect.ts';
import type { Input } from '../input.ts';
import { pastConversations } from '../past-conversations.ts';
import { print } from '../print.ts';
import { type ListedConversation, recentText } from '../recent-text.ts';

export async function run({ flags }: Input): Promise<void> {
  await connect();
  const conversations = pastConversations();
  const [open, roster] = [openConversations(), lastRoster()];
  const listed = conversations.map((conversation): ListedConversation => {
    const { id, agent, goal, cwd, branch = null, activeAt } = conversation;
    const key = keyOf(conversation);
    const lastActive = new Date(activeAt).toISOString();
    return { id, agent, goal, cwd, branch, lastActive, open: open.has(key), wasLive: roster.includes(key) };
  });
  print(flags.json ? JSON.stringify(listed) : recentText(listed, Date.now()));
}
