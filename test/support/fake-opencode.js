/** The part of OpenCode's TUI that a plugin sees. `emit` plays an event, and keeps the state that goes with it. */
export function fakeOpenCode() {
  const handlers = new Map();
  const sessions = new Map();
  const stateOf = (id) => {
    if (!sessions.has(id)) sessions.set(id, { messages: [], dialogs: new Map() });
    return sessions.get(id);
  };
  const dialogs = (type) => (id) =>
    [...stateOf(id).dialogs.values()]
      .filter((event) => event.type === type)
      .map(({ properties }) => properties);
  const tui = { dispose: () => {} };
  const api = {
    route: { current: {} },
    event: { on: (type, handler) => handlers.set(type, handler) },
    lifecycle: { onDispose: (dispose) => Object.assign(tui, { dispose }) },
    state: {
      path: { directory: '/project' },
      config: {},
      provider: [{ id: 'mine', models: { big: { limit: { context: 200_000 } } } }],
      part: (id) =>
        [...sessions.values()].flatMap(({ messages }) => messages).find((message) => message.id === id).parts,
      session: {
        get: (id) => stateOf(id).info,
        messages: (id) => stateOf(id).messages,
        status: (id) => stateOf(id).status,
        permission: dialogs('permission.asked'),
        question: dialogs('question.asked'),
      },
    },
  };

  function emit(event) {
    const { type, properties } = event;
    const state = stateOf(properties.sessionID ?? properties.info.id);
    if (type === 'session.created') state.info = properties.info;
    if (type === 'session.status') state.status = properties.status;
    if (type.endsWith('.asked')) state.dialogs.set(properties.id, event);
    else state.dialogs.delete(properties.requestID);
    handlers.get(type)?.(event);
  }

  function say(id, role, text, fields = {}) {
    const { messages } = stateOf(id);
    messages.push({ id: `${id}-${messages.length}`, role, parts: [{ type: 'text', text }], ...fields });
  }

  const show = (sessionID) => Object.assign(api.route.current, { params: { sessionID } });
  return Object.assign(tui, { api, emit, say, show });
}
