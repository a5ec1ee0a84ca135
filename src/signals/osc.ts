import type { Signal } from '../ipc/messages.ts';
import { rank, type State } from '../state/states.ts';

const DONE: Signal = { state: 'done' };
const AWAIT: Signal = { state: 'question', untilLeft: true };
const WORDS = new Map<string, Signal>([
  ...['done', 'stop', 'finished'].map((word) => [word, DONE] as const),
  ...['await', 'input', 'ask', 'notify'].map((word) => [word, AWAIT] as const),
  ['permission', { ...AWAIT, state: 'permission' }],
]);
const STATUSES: State[] = ['idle', 'working', 'done', 'error'];
const MAX_RECORDS = 64;

/** Turns one pane's OSC sequences into signals. */
export class OscReader {
  /** OSC 7501 lets a program report several things at once, each under an id. */
  readonly #records = new Map<string, Signal & { state: State }>();
  readonly #tokensBySession = new Map<string, number>();
  #showsProgress = false;

  read(body: string): Signal | undefined {
    const signal = this.#interpret(body);
    if (signal?.state) this.#showsProgress = signal.state === 'working';
    return signal;
  }

  #interpret(body: string): Signal | undefined {
    const [code, ...fields] = body.split(';');
    const [first = '', ...rest] = fields;
    if (code === '7501') return this.#status(fields.join(';'));
    if (code === '6970') return this.#usage(fields);
    if (code === '133' && first === 'D') return this.#commandEnded(rest[0]);
    // A program that reports its status says more with that than with anything below.
    if (this.#records.size > 0) return undefined;
    if (code === '6969') return WORDS.has(first) ? { ...WORDS.get(first), text: rest.join(';') } : undefined;
    if (code === '777' && first === 'notify') return notification(rest.filter(Boolean).join(': '));
    if (code !== '9') return undefined;
    if (first === '4') return this.#progress(rest[0]);
    // Other numbers are ConEmu's commands, such as 9;9 for the directory.
    return /^\d+$/.test(first) ? undefined : notification(fields.join(';'));
  }

  #status(body: string): Signal | undefined {
    const pairs = new Map(
      body.split(':').map((pair) => [pair.split('=', 1)[0], pair.slice(pair.indexOf('=') + 1)]),
    );
    const [id = '', word] = [pairs.get('id'), pairs.get('state')];
    const blocked = pairs.get('kind') === 'permission' ? 'permission' : 'question';
    const state = word === 'blocked' ? blocked : STATUSES.find((known) => known === word);
    if (word === 'clear') {
      for (const key of this.#records.keys())
        if (!id || `${key}/`.startsWith(`${id}/`)) this.#records.delete(key);
    } else if (state && (this.#records.has(id) || this.#records.size < MAX_RECORDS)) {
      this.#records.set(id, {
        state,
        program: pairs.get('app'),
        text: Buffer.from(pairs.get('msg') ?? '', 'base64').toString(),
      });
    } else return undefined;
    return [...this.#records.values()].sort((a, b) => rank(a.state) - rank(b.state))[0] ?? { state: 'clear' };
  }

  // The counts are cumulative, so each report replaces the last for its session and model.
  #usage([model, input, output, cacheRead, cacheCreation, session]: string[]): Signal | undefined {
    const tokens = [input, output, cacheRead, cacheCreation].reduce(
      (sum, count) => sum + Number(count || 0),
      0,
    );
    if (!(tokens >= 0 && Number.isFinite(tokens))) return undefined;
    const isSameSession = [...this.#tokensBySession.keys()].some((key) => key.startsWith(`${session};`));
    if (!isSameSession || this.#tokensBySession.size > MAX_RECORDS) this.#tokensBySession.clear();
    this.#tokensBySession.set(`${session};${model}`, tokens);
    return { tokens: [...this.#tokensBySession.values()].reduce((sum, count) => sum + count) };
  }

  #commandEnded(status = '0'): Signal {
    this.#records.clear();
    return { ...DONE, text: Number(status) ? `exit status ${status}` : undefined };
  }

  #progress(kind = '0'): Signal | undefined {
    if (kind === '2') return { state: 'error' };
    if (kind !== '0') return { state: 'working' };
    return this.#showsProgress ? DONE : undefined;
  }
}

// A notification does not say what kind it is, so its words have to.
function notification(text: string): Signal {
  if (/permission|approv/i.test(text)) return { ...AWAIT, state: 'permission', text };
  return { ...(/waiting|input|question|attention|\?$/i.test(text) ? AWAIT : DONE), text };
}
