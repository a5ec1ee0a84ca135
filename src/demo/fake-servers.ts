import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { CAST, type Role } from './cast.ts';

// Longer than the turn that pushed, and shorter than the wait for the first poll.
const CHECK_MS = 15_000;
const checkStarts = new Map<number, number>();

/** Plays the model and GitHub on loopback, so that the real summary and pull request code runs with no key. */
export async function startFakeServers(): Promise<{ server: Server; url: string }> {
  const server = createServer(async (request, response) => {
    const url = decodeURIComponent(request.url ?? '');
    const answer = request.method === 'POST' ? modelAnswer(await text(request)) : githubAnswer(url);
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function modelAnswer(request: string): object {
  const role = CAST.find(({ prompt }) => request.includes(prompt));
  const finish = role?.steps
    .filter((step) => step.type === 'finish')
    .findLast(({ reply }) => request.includes(reply));
  const summary = {
    goal: role?.goal,
    progress: finish?.progress ?? '',
    goalChanged: false,
    asksUser: false,
  };
  return {
    content: [{ type: 'text', text: JSON.stringify(summary) }],
    stop_reason: 'end_turn',
    usage: { input_tokens: 0, output_tokens: 0 },
  };
}

function githubAnswer(url: string): object {
  // The branch's name stands in for its commit.
  const { branch, pr } = CAST.find((role) => url.includes(role.branch)) ?? {};
  if (pr && url.includes('/check-runs')) return { check_runs: [checkRun(pr)] };
  if (!url.includes('/pulls')) return { state: 'pending', total_count: 0 };
  return pr
    ? [
        {
          number: pr.number,
          state: 'open',
          html_url: `https://example.com/pull/${pr.number}`,
          head: { ref: branch, sha: branch },
        },
      ]
    : [];
}

function checkRun({ number, check: name, fails }: NonNullable<Role['pr']>): object {
  if (!fails) return { name, status: 'completed', conclusion: 'success' };
  // It starts when it is first asked for, so that even a slow machine sees it pending.
  const start = checkStarts.get(number) ?? Date.now();
  checkStarts.set(number, start);
  const isPending = Date.now() < start + CHECK_MS;
  return isPending ? { name, status: 'in_progress' } : { name, status: 'completed', conclusion: 'failure' };
}
