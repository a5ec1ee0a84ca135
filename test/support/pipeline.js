import { onTestFinished, vi } from 'vitest';
import { decodeMessage } from '../../src/ipc/decode.ts';
import { encodeMessage } from '../../src/ipc/encode.ts';
import { Sources } from '../../src/service/sources/sources.ts';
import { Store } from '../../src/service/store.ts';
import { Ticker } from '../../src/service/ticker.ts';
import { DEFAULT_SETTINGS } from '../../src/settings/table.ts';
import { FakeOutside } from './fake-outside.js';

/** The service's own decoding, sources, store and ticker, on a made-up machine with a made-up clock. */
export function startPipeline(now = Date.UTC(2027, 0, 2)) {
  vi.useFakeTimers({ now });
  onTestFinished(() => vi.useRealTimers());
  const outside = new FakeOutside();
  const store = new Store(DEFAULT_SETTINGS, []);
  /** What would have been published, with its time. */
  const published = [];
  const step = (alsoDo) => {
    sources.followUp(Date.now());
    alsoDo?.();
    published.push(...store.takeChanges().map((change) => ({ ...change, at: Date.now() })));
    ticker.quickenIfUnsettled();
  };
  const sources = new Sources(store, outside, step);
  const ticker = new Ticker(
    () => sources.pace,
    (isSlowTick) => step(() => sources.tick(isSlowTick, Date.now())),
  );
  ticker.tick();

  function send(message, pid = '-') {
    const [channel, text] = encodeMessage(message);
    const decoded = decodeMessage(`${channel} - ${pid}`, text, Date.now());
    sources.receive(decoded.message, decoded.envelope);
    step();
  }

  /** tmux tells the service only when a title starts or stops matching a pattern. */
  function setTitle(pane, title) {
    const signs = () => `${outside.listPanes().find(({ id }) => id === pane.id).titleSigns}`;
    const before = signs();
    pane.title = title;
    if (signs() !== before) send({ type: 'titleChanged' });
  }

  /** Starts a program in a new pane, and has the service look at once. */
  function launch(args, cwd) {
    const started = outside.openPane(args, cwd);
    send({ type: 'placesChanged' });
    return started;
  }

  const hook = (channel, payload, pid) => send({ type: 'hook', channel, payload }, pid);
  return {
    outside,
    store,
    published,
    send,
    launch,
    hook,
    setTitle,
    wait: (ms) => vi.advanceTimersByTime(ms),
  };
}
