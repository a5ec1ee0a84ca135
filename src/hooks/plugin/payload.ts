// What paneline's own plugins send: a conversation as it stands, and events about it.
import type { AgentEvent } from '../../state/events.ts';
import type { Report } from '../../state/report.ts';
import { type Conversation, conversationOf, ENTRY_KINDS, type Entry } from '../../summarize/conversation.ts';
import { asFields, asList, asNumber, asText, type Fields } from '../../text/json.ts';
import { describeCall, entryOf, measured, replied } from '../common.ts';
import { callEvents } from '../steps.ts';

export function readPluginReport(payload: Fields): Report | undefined {
  const conversation = asText(payload.session);
  if (!conversation) return undefined;
  const { tokens, window } = asFields(payload.context);
  const details = { cwd: asText(payload.cwd), cost: asNumber(payload.cost) };
  const events = asList(payload.events).flatMap((event) =>
    eventsOf(event.type, asFields(event.properties), payload),
  );
  return {
    conversation,
    boundary: payload.opens ? 'opens' : undefined,
    isBehind: payload.isBehind === true,
    events: [
      { type: 'described', details },
      { type: 'named', title: asText(payload.title), name: asText(payload.name) },
      ...measured(asNumber(tokens), asNumber(window)),
      ...(payload.runsOnce ? [{ type: 'foundToRunOnce' } as const] : []),
      ...events,
    ],
  };
}

export function conversationIn(payload: Fields): Conversation {
  const entries = asList(payload.entries).flatMap(({ kind, text }) => {
    const known = ENTRY_KINDS.find((each) => each === kind);
    return known ? entryOf(known, text) : [];
  });
  return conversationOf(entries, payload.isWhole === true);
}

// Each request is its own thread, since a plugin hears exactly when each is answered.
function eventsOf(type: unknown, properties: Fields, payload: Fields): AgentEvent[] {
  const thread = asText(properties.requestID) ?? asText(properties.id) ?? '';
  switch (type) {
    case 'permission.asked': {
      const patterns = Array.isArray(properties.patterns) ? properties.patterns.filter(asText).join(' ') : '';
      const detail = describeCall(properties.permission, {
        ...asFields(properties.metadata),
        pattern: patterns,
      });
      return [{ type: 'asked', wait: { thread, kind: 'permission', detail } }];
    }
    case 'question.asked':
      return [{ type: 'asked', wait: { thread, kind: 'question', detail: describeCall('', properties) } }];
    case 'permission.replied':
    case 'question.replied':
    case 'question.rejected':
      return [{ type: 'answered', thread }];
    case 'tool.called':
      return callEvents(properties.tool, properties.input);
    case 'remarked':
      return replied(properties.text).map((event) => ({ ...event, isRemark: true }));
    default:
      return turnEvents(type, properties, payload);
  }
}

function turnEvents(type: unknown, properties: Fields, payload: Fields): AgentEvent[] {
  const latest = (kind: Entry['kind']) => {
    const last = conversationIn(payload).entries.findLast(
      (entry) => entry.kind === kind || entry.kind === 'user',
    );
    return last?.kind === kind ? last.text : undefined;
  };
  const turn = asText(payload.turn);
  switch (type) {
    case 'turn.running':
      return [{ type: 'turnStarted', turn, prompt: latest('user') }];
    case 'turn.finished':
      return [{ type: 'turnEnded', turn }, ...replied(latest('agent'))];
    case 'turn.interrupted':
    case 'turn.undone':
      return [{ type: 'interrupted' }];
    case 'turn.failed':
      return [{ type: 'turnFailed', detail: asText(properties.message) }];
    default:
      return [];
  }
}
