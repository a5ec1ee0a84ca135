import { type Format, fill, hole } from '../tmux/format.ts';
import { type OptionValues, own } from '../tmux/options.ts';

const HOLE = /__([A-Z]+)__/g;
// tmux compiles a pattern each time that it fills a hole, and one of a single letter costs it the least.
const MARKS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/**
 * Gives formats variables. tmux evaluates a repeated expression again each time, and reads a format again at
 * each level of nesting, even the branches that it does not take. So each stage is a short option of its own.
 */
export class Stages {
  readonly #names = new Map<Format, string>();

  /** To be set in tmux. */
  get options(): OptionValues {
    return Object.fromEntries([...this.#names].map(([body, name]) => [name, body]));
  }

  /** Evaluates each value once, and then `body` with those holes filled. Its other holes are passed on. */
  bind(values: Record<string, Format | number>, body: Format): Format {
    const text = body.replace(HOLE, '');
    const unused = [...MARKS].filter((mark) => !text.includes(mark)).join('');
    const names = [...new Set([...body.matchAll(HOLE)].map(([, name = '']) => name))];
    if (names.length > unused.length)
      throw new Error(`too few letters are free to mark the holes of ${body}`);
    const markOf = (name: string) => unused.charAt(names.indexOf(name));
    const marked = body.replace(HOLE, (_, name) => markOf(name));
    const option = this.#names.get(marked) ?? own(`s${this.#names.size}`);
    this.#names.set(marked, option);
    return fill(option, Object.fromEntries(names.map((name) => [markOf(name), values[name] ?? hole(name)])));
  }

  /** Keeps `body` out of the format that uses it. */
  apart(body: Format): Format {
    return this.bind({}, body);
  }
}
