// npm run bench -- [--peer CHECKOUT] [--only hooks,client,redraw,summary,commands,load,working,rest]
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { commandFigures, pickerKeyFigures, transcriptFigures } from './commands.js';
import { heldPerTurn, hookFigures } from './hooks.js';
import { peerAt } from './peer.js';
import { behindRealClient } from './real-client.js';
import { bar, compareBars } from './redraw.js';
import { atRest, crowd, underLoad } from './service.js';
import { summaryCost } from './summary.js';
import { sandboxes } from './tools.js';
import { whileWorking } from './working.js';

if (process.platform !== 'linux') throw new Error('the benchmark reads /proc, so it needs Linux');
const { values } = parseArgs({ options: { peer: { type: 'string' }, only: { type: 'string' } } });
const peer = values.peer && peerAt(values.peer);

const ms = (value) => `${value.toFixed(1)} ms`;
const inCalls = (figure) =>
  figure ? `${ms(figure[0])}, ${(figure[0] / figure[1]).toFixed(1)} tmux calls` : '';
const inStarts = ([value, start]) => `${ms(value)}, ${(value / start).toFixed(1)} Node starts`;
const row = (what, ours, target, theirs = '') => console.log(`| ${what} | ${ours} | ${target} | ${theirs} |`);

const PARTS = {
  async hooks() {
    row(
      'Agent held by sync hooks, per turn of 10 tool calls',
      inCalls(await heldPerTurn()),
      '7, aim 3',
      inCalls(peer && (await heldPerTurn(peer))),
    );
    const { inboxToBadge, statusLine, redraws } = await hookFigures();
    row('Event in the inbox to badge drawn', inCalls(inboxToBadge), '2.5');
    row('A statusLine call', inCalls(statusLine), '1.5');
    row('Redraws during 100 tool calls that change nothing', redraws, '0');
  },
  async client() {
    const ours = await behindRealClient({ blocked: '🔐', done: '✅', runs: 11 });
    const theirs = peer && (await behindRealClient({ wire: peer, blocked: '❓', done: '✅', runs: 5 }));
    row("Badge behind the real client's dialog", inCalls(ours.dialog), '9', inCalls(theirs?.dialog));
    row("Badge behind the real client's last word", inCalls(ours.lastWord), '9', inCalls(theirs?.lastWord));
  },
  async redraw() {
    const layouts = ['split', 'append', 'badges'];
    const kinds = [{}, ...layouts.map((layout) => ({ layout })), ...(peer ? [{ wire: peer }] : [])];
    for (const windows of [10, 100])
      for (const clients of [1, 3]) {
        const boxes = await Promise.all(kinds.map((kind) => bar({ windows, clients, ...kind })));
        const [stock, ...others] = await compareBars(boxes);
        for (const [change, target] of Object.entries({ redraw: '2, aim 1.5', switch: '' })) {
          const times = others.map((other) => (other[change] / stock[change]).toFixed(1));
          row(
            `Server CPU for a ${change}, ${windows} windows, ${clients === 1 ? 'one client' : 'three clients'}`,
            `${layouts.map((layout, index) => `${layout} ${times[index]}`).join(', ')} times stock's ${ms(stock[change])}`,
            target,
            times[layouts.length],
          );
        }
      }
  },
  async summary() {
    for (const [way, isSubscriber] of Object.entries({ 'the API': false, '`claude -p`': true })) {
      const { cpu, wall } = await summaryCost({ isSubscriber });
      row(`A summary through ${way}, CPU`, inStarts(cpu), '');
      row(`A summary through ${way}, wall time`, inStarts(wall), '');
    }
  },
  async commands() {
    for (const [size, value] of Object.entries(await transcriptFigures()))
      row(`Transcript to prompt, ${size}`, inStarts(value), '2.5');
    for (const size of [8, 200]) {
      const agents = await crowd(size);
      for (const [name, value] of Object.entries(await commandFigures(agents))) {
        row(`${name}, ${size} agents`, inStarts(value), name.startsWith('pick') ? '3' : '2');
      }
      for (const [name, value] of Object.entries(await pickerKeyFigures(agents)))
        row(`pick, ${name}, ${size} agents`, ms(value), '16 ms');
      await agents.box.close();
    }
  },
  async load() {
    const agents = await crowd(200);
    const { p99, memoryEarly, memoryLate } = await underLoad(agents);
    await agents.box.close();
    row('p99 to the badge, 200 agents and 200 events a second', ms(p99), '100 ms');
    row(
      'Memory after 20,000 events, and after 100,000 more',
      `${memoryEarly.toFixed(0)} MB, ${memoryLate.toFixed(0)} MB`,
      'flat',
    );
  },
  async working() {
    for (const hasProc of [true, false]) {
      const shares = await whileWorking(hasProc);
      const [service, children, server] = shares.map((share) => share.toFixed(2));
      const total = shares.reduce((sum, share) => sum + share).toFixed(2);
      row(
        `8 agents working, ${hasProc ? 'with' : 'without'} /proc`,
        `${total}% of a core: the service ${service}, its processes ${children}, tmux ${server}`,
        '1%',
      );
    }
  },
  async rest() {
    const { cpu, startedAny, memory } = await atRest();
    row(
      'At rest, 8 real agents',
      `${cpu.toFixed(2)}% of a core, ${memory.toFixed(0)} MB, ${startedAny ? 'some' : 'no'} process started`,
      '0.2%, 60 MB, none',
    );
  },
};

console.log(
  `${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}, ${execFileSync('tmux', ['-V'])}`,
);
console.log('| What | paneline | Target | tmux-claude-status |\n|---|---|---|---|');
try {
  for (const part of values.only?.split(',') ?? Object.keys(PARTS)) await PARTS[part]();
} finally {
  for (const box of sandboxes.filter((each) => each.exists(each.dir))) await box.close();
}
process.exit();
