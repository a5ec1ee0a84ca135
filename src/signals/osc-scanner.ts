// biome-ignore-all lint/suspicious/noControlCharactersInRegex: escape sequences are made of them.
import { StringDecoder } from 'node:string_decoder';

// A longer sequence is ignored. Inside tmux's passthrough, the terminator's escape is doubled.
const SEQUENCE = /\x1b\]([^\x07\x1b]{0,4096})(?:\x07|\x1b{1,2}\\)/g;
const UNFINISHED = /\x1b(?:\][^\x07\x1b]{0,4096}\x1b{0,2})?$/;

/** Finds the bodies of OSC sequences in a stream, however it is split into reads. */
export class OscScanner {
  readonly #decoder = new StringDecoder('utf8');
  #unfinished = '';

  scan(bytes: Buffer): string[] {
    const text = this.#unfinished + this.#decoder.write(bytes);
    this.#unfinished = text.slice(-4100).match(UNFINISHED)?.[0] ?? '';
    return [...text.matchAll(SEQUENCE)].map(([, body]) => body ?? '');
  }
}
