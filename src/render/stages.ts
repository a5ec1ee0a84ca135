import { type Format, fill, hole } from '../tmux/format.ts';
import { type OptionValues, own } from '../tmux/options.ts';

const HOLE = /__([A-Z]+)__/g;

/**
 * Gives formats variables. tmux evaluates a repeated expression again each time, and copies a format at each
 * level of nesting, even the branches that it does not take. So each stage is a short option of its own.
 */
export class Stages {
  /** To be set globally. */
  readonly options: OptionValues = {};

  /** Evaluates each value once, and then `body` with those holes filled. Its other holes are passed on. */
  bind(values: Record<string, Format | number>, body: Format): Format {
    const index = Object.keys(this.options).length;
    const option = own(`stage${index}`);
    // Its holes get names of their own, so that filling the caller's leaves them alone.
    this.options[option] = body.replace(HOLE, (_, name) => hole(`${name}${index}`));
    const names = new Set([...body.matchAll(HOLE)].map(([, name = '']) => name));
    return fill(
      option,
      Object.fromEntries([...names].map((name) => [name + index, values[name] ?? hole(name)])),
    );
  }
}
