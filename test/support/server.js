import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

/** A loopback server that records its requests. `handle` gets each, with `body` parsed, and the response. */
export async function serve(handle, tls) {
  const requests = [];
  const server = (tls ? https : http).createServer(tls ?? {}, async (incoming, response) => {
    const raw = await text(incoming);
    const request = {
      url: incoming.url,
      headers: incoming.headers,
      raw,
      body: raw ? JSON.parse(raw) : undefined,
    };
    requests.push(request);
    await handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // It ends with the test file's process.
  server.unref();
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`, requests };
}

export function sendJson(response, body, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** A promise that the test resolves by calling `open`. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}
