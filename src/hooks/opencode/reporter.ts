import type { Send } from '../plugin/send.ts';
import { describeConversation, stepsOf } from './conversation.ts';
import { Follower, type OpenCodeEvent } from './follower.ts';
import type { TuiApi } from './tui-api.ts';

const EVENTS = [
  'session.status',
  'session.error',
  'permission.asked',
  'permission.replied',
  'question.asked',
  'question.replied',
  'question.rejected',
];
const NO_SESSION = 'home';

// No event tells of a change of route.
const ROUTE_CHECK_MS = 200;

/** Calls `send` with a payload whenever the conversation on screen changes, or the state of one that has been there. */
export function reportConversation(api: TuiApi, send: Send): void {
  const { session } = api.state;
  const rootOf = (id: string): string => {
    const parent = session.get(id)?.parentID;
    return parent ? rootOf(parent) : id;
  };
  const askers = new Set<string>();
  let shown:
    | { id: string; follower: Follower; undone?: string; measured?: string; steps?: string[] }
    | undefined;
  /** By id, the conversations that left the screen in the middle of a turn. */
  const behind = new Map<string, Follower>();

  function report(id: string, events: OpenCodeEvent[], opens = false): void {
    const movesTurn = events.some(({ type }) => type === 'turn.running' || type === 'turn.finished');
    send(
      { ...describeConversation(api, id), opens, isBehind: id !== shown?.id, events },
      opens || movesTurn ? 'refresh' : 'refresh-if-due',
    );
  }

  // A conversation that comes on screen may be in the middle of a turn or a dialog.
  function pendingEvents(id: string): OpenCodeEvent[] {
    const dialogs = [...new Set([id, ...askers])].flatMap((asker) => [
      ...session.permission(asker).map((properties) => ({ type: 'permission.asked', properties })),
      ...session.question(asker).map((properties) => ({ type: 'question.asked', properties })),
    ]);
    const status = session.status(id) ?? { type: 'idle' };
    return [{ type: 'session.status', properties: { sessionID: id, status } }, ...dialogs];
  }

  function checkRoute(): void {
    const id = rootOf(api.route.current.params?.sessionID ?? NO_SESSION);
    // What is left after /undo is read like a conversation that has been resumed.
    const undone = session.get(id)?.revert?.messageID;
    if (id === shown?.id && (!undone || undone === shown.undone)) return;
    if (shown?.follower.isMidTurn && id !== shown.id) behind.set(shown.id, shown.follower);
    const follower = behind.get(id) ?? new Follower(id, rootOf);
    behind.delete(id);
    const takenBack = id === shown?.id ? [{ type: 'turn.undone', properties: {} }] : [];
    shown = { id, follower, undone };
    report(id, [...takenBack, ...pendingEvents(id).flatMap((event) => follower.follow(event))], true);
  }

  // Steps, the title, the context and a resumed conversation's messages arrive on their own time.
  function checkDetails(): void {
    if (!shown) return;
    const messages = session.messages(shown.id);
    const measured = `${session.get(shown.id)?.title} ${messages.length} ${messages.at(-1)?.tokens?.total}`;
    const steps = session.status(shown.id)?.type === 'busy' ? stepsOf(api, shown.id) : [];
    const news = steps.flatMap(([id, event]) => (shown?.steps?.includes(id) ? [] : event));
    if (news.length > 0 || measured !== (shown.measured ?? measured)) report(shown.id, news);
    Object.assign(shown, { measured, steps: steps.map(([id]) => id) });
  }

  for (const type of EVENTS) {
    api.event.on(type, (event) => {
      if (type.endsWith('.asked')) askers.add(`${event.properties.sessionID}`);
      checkRoute();
      const events = shown?.follower.follow(event) ?? [];
      if (shown && events.length > 0) report(shown.id, events);
      for (const [id, follower] of behind) {
        const news = follower.follow(event);
        if (news.length > 0) report(id, news);
        if (!follower.isMidTurn) behind.delete(id);
      }
    });
  }
  const timer = setInterval(() => {
    checkRoute();
    checkDetails();
  }, ROUTE_CHECK_MS);
  api.lifecycle.onDispose(() => clearInterval(timer));
}
