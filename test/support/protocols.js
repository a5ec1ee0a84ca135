// How each vendor's API wraps a scripted step.
import { sendJson } from './server.js';

let ids = 0;

function stream(response) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  return (data) =>
    response.write(`${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`);
}

async function sendText({ text, midway }, send) {
  send(text.slice(0, text.length >> 1));
  await midway;
  send(text.slice(text.length >> 1));
}

const hasTools = (body) => body.tools?.length > 0;

const anthropic = {
  title: '{"title":"Scripted title"}',
  isTurn: hasTools,
  messages: (body) => body.messages,
  async answer(step, { body }, response) {
    const usage = { input_tokens: step.tokens ?? 100_000, output_tokens: 50 };
    const message = {
      id: `msg_${++ids}`,
      type: 'message',
      role: 'assistant',
      model: body.model,
      content: [],
      usage,
    };
    const stop_reason = step.stopReason ?? (step.tool ? 'tool_use' : 'end_turn');
    if (!body.stream)
      return sendJson(response, { ...message, stop_reason, content: [{ type: 'text', text: step.text }] });
    const send = stream(response);
    const delta = (fields) => send({ type: 'content_block_delta', index: 0, delta: fields });
    const block = step.tool
      ? { type: 'tool_use', id: `toolu_${ids}`, name: step.tool, input: {} }
      : { type: 'text', text: '' };
    send({ type: 'message_start', message });
    send({ type: 'content_block_start', index: 0, content_block: block });
    if (step.tool) delta({ type: 'input_json_delta', partial_json: JSON.stringify(step.input) });
    else await sendText(step, (text) => delta({ type: 'text_delta', text }));
    send({ type: 'content_block_stop', index: 0 });
    send({ type: 'message_delta', delta: { stop_reason }, usage });
    send({ type: 'message_stop' });
    response.end();
  },
};

const responses = {
  title: '{"title":"Scripted title"}',
  isTurn: (body) => !body.text?.format?.schema,
  messages: (body) => body.input,
  async answer(step, _, response) {
    const send = stream(response);
    const id = `item_${++ids}`;
    const message = (text) => ({
      id,
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text }],
    });
    const call = {
      id,
      type: 'function_call',
      call_id: `call_${ids}`,
      name: step.tool,
      namespace: step.namespace,
      arguments: JSON.stringify(step.input),
    };
    send({ type: 'response.created', response: { id: `resp_${id}` } });
    if (!step.tool) {
      send({ type: 'response.output_item.added', item: message('') });
      await sendText(step, (delta) => send({ type: 'response.output_text.delta', delta }));
    }
    send({ type: 'response.output_item.done', item: step.tool ? call : message(step.text) });
    send({
      type: 'response.completed',
      response: {
        id: `resp_${id}`,
        usage: { input_tokens: 50_000, output_tokens: 200, total_tokens: 50_200 },
      },
    });
    response.end();
  },
};

const chat = {
  title: 'Scripted title',
  isTurn: hasTools,
  messages: (body) => body.messages,
  async answer(step, _, response) {
    const send = stream(response);
    const chunk = (delta, rest = {}) =>
      send({ id: 'chat', choices: [{ index: 0, delta, finish_reason: rest.finish }], usage: rest.usage });
    const call = {
      index: 0,
      id: `call_${++ids}`,
      type: 'function',
      function: { name: step.tool, arguments: JSON.stringify(step.input) },
    };
    if (step.tool) chunk({ role: 'assistant', tool_calls: [call] });
    else await sendText(step, (content) => chunk({ role: 'assistant', content }));
    chunk(
      {},
      {
        finish: step.tool ? 'tool_calls' : 'stop',
        usage: { prompt_tokens: 50_000, completion_tokens: 200, total_tokens: 50_200 },
      },
    );
    response.end('data: [DONE]\n\n');
  },
};

const gemini = {
  title: '{}',
  isTurn: hasTools,
  messages: (body) => body.contents,
  async answer(step, { url }, response) {
    const usageMetadata = { promptTokenCount: 50_000, candidatesTokenCount: 200, totalTokenCount: 50_200 };
    const chunk = (part, finishReason) => ({
      candidates: [{ content: { role: 'model', parts: [part] }, finishReason }],
      usageMetadata,
    });
    if (!url.includes('stream')) return sendJson(response, chunk({ text: step.text }, 'STOP'));
    const send = stream(response);
    if (step.tool) send(chunk({ functionCall: { name: step.tool, args: step.input } }));
    else await sendText(step, (text) => send(chunk({ text })));
    send(chunk({ text: '' }, 'STOP'));
    response.end();
  },
};

export function protocolOf(url) {
  if (/\/v1\/messages(\?|$)/.test(url)) return anthropic;
  if (url.endsWith('/responses')) return responses;
  if (url.endsWith('/chat/completions')) return chat;
  return /generateContent/i.test(url) ? gemini : undefined;
}
