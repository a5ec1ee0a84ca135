// Makes OpenCode 2's plugin context look like version 1's API, so that one reporter serves both.
import { asFields, asList, type Fields } from '../../../text/json.ts';
import type { OpenCodeEvent } from '../follower.ts';
import type { Message as OldMessage, Part, TuiApi } from '../tui-api.ts';
import type { Context, Event, Message } from './context.ts';

export function asVersion1({ ui, data }: Context): { api: TuiApi; dispose(): void } {
  const handlers = new Map<string, (event: OpenCodeEvent) => void>();
  const cleanUps = [
    data.listen(({ details }) => {
      for (const event of eventsOf(details)) handlers.get(event.type)?.(event);
    }),
  ];
  const api: TuiApi = {
    route: {
      get current() {
        return { params: { sessionID: ui.router.current().sessionID } };
      },
    },
    event: { on: (type, handler) => handlers.set(type, handler) },
    lifecycle: { onDispose: (handler) => cleanUps.push(handler) },
    state: stateOf(data),
  };
  return { api, dispose: () => cleanUps.map((cleanUp) => cleanUp()) };
}

function stateOf({ session, location }: Context['data']): TuiApi['state'] {
  // A message's parts are asked for right after its conversation's messages.
  let listed: Message[] = [];
  return {
    path: { directory: process.cwd() },
    config: {},
    get provider() {
      const models = location.model.list() ?? [];
      return [...new Set(models.map(({ providerID }) => providerID))].map((id) => ({
        id,
        models: Object.fromEntries(
          models.filter((each) => each.providerID === id).map((each) => [each.id, each]),
        ),
      }));
    },
    part: (id) => listed.filter((message) => message.id === id).flatMap(partsOf),
    session: {
      get(id) {
        const info = session.get(id);
        return info && { ...info, directory: info.location?.directory };
      },
      messages(id) {
        listed = session.message.list(id).filter(({ type }) => type === 'user' || type === 'assistant');
        return listed.map((message) => messageOf(message, session.get(id)?.model));
      },
      // It is running a moment before the prompt is among its messages.
      status: (id) => ({
        type:
          session.status(id) === 'running' && (session.message.list(id).at(-1)?.type ?? 'idle') !== 'idle'
            ? 'busy'
            : 'idle',
      }),
      permission: (id) => (session.permission.list(id) ?? []).map(permissionOf),
      question: (id) => (session.form.list(id) ?? []).map(questionOf),
    },
  };
}

function messageOf({ id, type, model, cost, tokens }: Message, chosen: Message['model']): OldMessage {
  const { input = 0, output = 0, reasoning = 0, cache } = tokens ?? {};
  return {
    id,
    role: type === 'user' ? 'user' : 'assistant',
    providerID: model?.providerID,
    modelID: model?.id,
    model: chosen && { providerID: chosen.providerID, modelID: chosen.id },
    cost,
    tokens: { total: input + output + reasoning + (cache?.read ?? 0) + (cache?.write ?? 0) },
  };
}

function partsOf({ id, text, content, time }: Message): Part[] {
  if (!content) return [{ id, type: 'text', text }];
  return content.map(({ name, state, ...part }, index) => ({
    ...part,
    id: `${id}/${index}`,
    time: { end: index < content.length - 1 ? 1 : time?.streamed },
    tool: name,
    state: state && {
      ...state,
      status: state.status === 'streaming' ? 'pending' : state.status,
      error: state.error?.message,
    },
  }));
}

function permissionOf({ id, sessionID, action, resources }: Fields): Fields {
  return {
    id,
    sessionID,
    permission: action,
    patterns: Array.isArray(resources) ? [resources.join('; ')] : [],
  };
}

function questionOf({ id, sessionID, title, fields }: Fields): Fields {
  const questions = asList(fields).map((field) => ({ question: field.description ?? field.title ?? title }));
  return { id, sessionID, questions };
}

function eventsOf({ type, data }: Event): OpenCodeEvent[] {
  const event = (name: string, fields?: Fields) => ({
    type: name,
    properties: { sessionID: data.sessionID, ...fields },
  });
  const status = (name: string) => event('session.status', { status: { type: name } });
  switch (type) {
    case 'session.inbox.delivered':
    case 'session.step.started':
    case 'session.compaction.started':
      return [status('busy')];
    case 'session.execution.succeeded':
      return [status('idle')];
    case 'session.execution.interrupted':
      return [event('session.error', { error: { name: 'MessageAbortedError' } }), status('idle')];
    case 'session.execution.failed':
      return [event('session.error', { error: { data: data.error } }), status('idle')];
    case 'permission.asked':
      return [event(type, permissionOf(data))];
    case 'permission.replied':
      return [event(type, data)];
    case 'form.created':
      return [event('question.asked', questionOf(asFields(data.form)))];
    case 'form.replied':
    case 'form.cancelled':
      return [event('question.replied', { requestID: data.id })];
    default:
      return [];
  }
}
