import { constants, openSync, readdirSync, readFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { Sandbox } from '../test/support/sandbox.js';

export const RUNS = Number(process.env.BENCH_RUNS ?? 30);

/** The script of a bare Node start. */
export const BARE = join(import.meta.dirname, 'bare.cjs');

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
export const median = (values) => percentile(values, 0.5);

export async function repeat(measure, runs = RUNS) {
  const values = [];
  for (let run = 0; run < runs; run++) values.push(await measure(run));
  return median(values);
}

// bash keeps the time, because starting a process from Node costs about as much as the calls that are measured.
const STOPWATCH =
  'input=$(cat); start=$EPOCHREALTIME; "$@" <<<"$input" >/dev/null || exit; echo "$start $EPOCHREALTIME"';

/** Milliseconds from the start of a process to its exit. */
export async function timeProcess(command, args, env, input = '') {
  const { stdout } = await execa('bash', ['-c', STOPWATCH, 'bash', command, ...args], {
    env,
    extendEnv: false,
    input,
  });
  const [start, end] = stdout.split(' ').map(Number);
  return 1000 * (end - start);
}

/** The cost of one bare tmux call just now. A machine's speed drifts, so each row is set against its own. */
export async function bareTmuxCall(runs = RUNS) {
  floorDesk ??= await desk({
    wire: (box) => Array.from({ length: 7 }, (_, index) => box.window(`w${index}`)),
  });
  const call = () => timeProcess('tmux', ['set-option', '-g', '@floor', `${Math.random()}`], floorDesk.env);
  return repeat(() => setTimeout(50).then(call), runs);
}

/** Like `repeat`, with a bare tmux call before each run. Returns both medians. */
export async function repeatBesideTmux(measure) {
  const calls = [];
  const value = await repeat(async (run) => {
    calls.push(await bareTmuxCall(1));
    return measure(run);
  });
  return [value, median(calls)];
}

// A stock bar, with eight windows and a client attached.
let floorDesk;

/** Every sandbox so far, for cleaning up after a failure. */
export const sandboxes = [];

/** A user's tmux with a client attached, whose terminal output is timed as it arrives. */
export async function desk({
  settings = '[summary]\nbackend = "none"',
  prepare,
  hasProc,
  wire = (box) => box.paneline('setup', '--yes'),
} = {}) {
  const box = new Sandbox({ socketName: 'default', hasProc });
  sandboxes.push(box);
  box.configure(settings);
  box.write('.tmux.conf', 'set -g status-interval 0');
  await prepare?.(box);
  box.startTmux();
  await wire(box);
  box.screen = await box.attach({ width: 200 });
  box.wire = await tap(box, box.screen);
  await setTimeout(2000);
  return box;
}

/** What tmux writes to a terminal. `next(text)` resolves to the time when that text is next drawn. */
export async function tap(box, terminal) {
  const path = `${box.dir}/tap${Math.random().toString(36).slice(2, 8)}`;
  await box.run('mkfifo', [path]);
  const pipe = new Socket({ fd: openSync(path, constants.O_RDWR), writable: false })
    .setEncoding('utf8')
    .unref();
  terminal.tmux('pipe-pane', `exec cat >${path}`);
  const next = (text) =>
    new Promise((resolve, reject) => {
      const timer = globalThis.setTimeout(() => reject(new Error(`${text} was never drawn`)), 20_000);
      const listen = (chunk) => {
        if (!chunk.includes(text)) return;
        pipe.off('data', listen);
        clearTimeout(timer);
        resolve(performance.now());
      };
      pipe.on('data', listen);
    });
  pipe.resume();
  return { pipe, next };
}

/** CPU milliseconds so far, over all threads. */
export function cpuOf(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  return (
    threads.reduce(
      (sum, id) => sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8'), 10),
      0,
    ) / 1e6
  );
}

export function memoryOf(pid) {
  return Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmRSS:\s+(\d+)/)[1]) / 1024;
}

/** Page faults of reaped children, which rise whenever the process has started another. */
export function childWorkOf(pid) {
  return Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[8]);
}
