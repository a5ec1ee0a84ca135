// A payload can hold a whole file or a pasted log. State needs only the start of each text in it, so long
// JSON strings are cut while the payload is read, and its size does not matter.

const MAX_STRING_BYTES = 256 << 10;
/** What a payload may hold after that. */
const MAX_PAYLOAD_BYTES = 32 << 20;

const [QUOTE, BACKSLASH, LETTER_U] = Buffer.from('"\\u');

export class AbridgedJson {
  readonly #kept: Buffer[] = [];
  #keptBytes = 0;
  /** How far into a string the reading is, or -1 outside one. */
  #stringBytes = -1;
  /** What is left of an escape: -1 right after its backslash, and then the digits of a \u. */
  #escapeLeft = 0;
  #isCutting = false;

  add(chunk: Buffer): void {
    let from = 0;
    for (let index = 0; index < chunk.length; index++) {
      const wasCutting = this.#isCutting;
      this.#read(chunk[index]);
      if (this.#isCutting && !wasCutting) this.#keep(chunk.subarray(from, index));
      if (!this.#isCutting && wasCutting) from = index;
    }
    if (!this.#isCutting) this.#keep(chunk.subarray(from));
  }

  /** Undefined when too much is left even so. */
  text(): string | undefined {
    if (this.#keptBytes > MAX_PAYLOAD_BYTES) return undefined;
    return new TextDecoder().decode(Buffer.concat(this.#kept));
  }

  #read(byte: number | undefined): void {
    if (this.#stringBytes < 0) this.#stringBytes = byte === QUOTE ? 0 : -1;
    else if (this.#escapeLeft > 0) this.#escapeLeft--;
    else if (this.#escapeLeft < 0) this.#escapeLeft = byte === LETTER_U ? 4 : 0;
    else if (byte === QUOTE) [this.#stringBytes, this.#isCutting] = [-1, false];
    else {
      this.#isCutting = ++this.#stringBytes > MAX_STRING_BYTES;
      if (byte === BACKSLASH) this.#escapeLeft = -1;
    }
  }

  #keep(bytes: Buffer): void {
    this.#keptBytes += bytes.length;
    // A copy, so that the rest of its chunk can be freed.
    if (this.#keptBytes <= MAX_PAYLOAD_BYTES) this.#kept.push(Buffer.from(bytes));
  }
}

export const TOO_LARGE = `dropped a payload of over ${MAX_PAYLOAD_BYTES >> 20} MB, not counting its long texts`;
