// A scripted model server that speaks the protocols of all four agents.
import { protocolOf } from './protocols.js';
import { sendJson, serve } from './server.js';

export const summaryOf = (fields) => ({
  text: JSON.stringify({
    goal: 'Repair the login flow',
    progress: 'Tests pass.',
    goalChanged: false,
    asksUser: false,
    ...fields,
  }),
});

/**
 * A step is `{ text }`, `{ tool, input }` or `{ status }`. `before` holds back the whole answer, and
 * `midway` its second half. `beforeRefusal` holds back the 404 for a request in another protocol.
 */
export async function startModel({ tls, beforeRefusal } = {}) {
  const scripts = new Map();
  const model = await serve(async (request, response) => {
    const protocol = protocolOf(request.url);
    if (!protocol && request.body) await beforeRefusal;
    if (!protocol || !request.body) return sendJson(response, {}, 404);
    const step = await nextStep(request, protocol);
    await step.before;
    if (step.status)
      return sendJson(
        response,
        {
          type: 'error',
          error: {
            type: 'invalid_request_error',
            code: step.status,
            message: step.message ?? 'Scripted failure',
          },
        },
        step.status,
        step.headers,
      );
    await protocol.answer(step, request, response);
  }, tls);

  function nextStep(request, protocol) {
    if (request.raw.includes('You write the status line')) {
      model.summaries.push(request);
      return model.summarize(request);
    }
    if (!protocol.isTurn(request.body)) return { text: protocol.title };
    // The script whose key comes first in the conversation, so that a subagent's task does not pick its parent's.
    const conversation = JSON.stringify(protocol.messages(request.body));
    const [key] = [...scripts.keys()]
      .filter((each) => conversation.includes(each))
      .sort((a, b) => conversation.indexOf(a) - conversation.indexOf(b));
    const steps = scripts.get(key) ?? [];
    return (steps[0]?.always ? steps[0] : steps.shift()) ?? { text: 'All done.' };
  }

  return Object.assign(model, {
    summaries: [],
    summarize: () => summaryOf(),
    /** The next answers in the conversation that holds `key`. */
    script: (key, ...steps) => scripts.set(key, steps),
    env: { ANTHROPIC_API_KEY: 'sk-made-up-key-for-the-tests', ANTHROPIC_BASE_URL: model.url },
  });
}
