import type { Fields } from '../text/json.ts';
import { isFields, parseJson } from '../text/json.ts';
import { linesBackwards } from './backwards.ts';

/** One thing that the user or the agent said. */
export interface Exchange {
  role: 'user' | 'assistant';
  text: string;
}

/** Finds what was said in one agent's transcripts. */
export interface ExchangeReader {
  /** False for a line that cannot hold anything that was said, so that it need not be decoded. */
  mayHoldText(line: Buffer): boolean;
  /** Returns a reader that is given the records newest first. */
  exchangeReader(): (record: Fields) => Exchange | undefined;
}

const MOST_EXCHANGES = 12;
const MOST_REPLIES_IN_A_ROW = 3;

// Once the latest request is found, older ones are only worth this much more reading.
const CONTEXT_BYTES = 2 << 20;

/** The recent exchanges of a transcript, oldest first. It always reaches back to the user's latest request. */
export function readExchanges(path: string, transcript: ExchangeReader): Exchange[] {
  const read = transcript.exchangeReader();
  const decoder = new TextDecoder();
  const found: Exchange[] = [];
  let replies = 0;
  let bytesLeft = Number.POSITIVE_INFINITY;
  for (const line of linesBackwards(path)) {
    bytesLeft -= line.length + 1;
    if (bytesLeft < 0 || found.length >= MOST_EXCHANGES) break;
    const record = transcript.mayHoldText(line) && parseJson(decoder.decode(line));
    const exchange = isFields(record) ? read(record) : undefined;
    if (!exchange) continue;
    replies = exchange.role === 'user' ? 0 : replies + 1;
    if (replies <= MOST_REPLIES_IN_A_ROW) found.push(exchange);
    if (exchange.role === 'user') bytesLeft = Math.min(bytesLeft, CONTEXT_BYTES);
  }
  return found.reverse();
}

/** The transcript trails the hooks, so a hook's own text may be missing from it. */
export function withLatest(exchanges: Exchange[], latest: Exchange | undefined): Exchange[] {
  // A quick reply can be there already when a prompt's hook reads it.
  const last = latest?.role === 'user' ? exchanges.findLast(({ role }) => role === 'user') : exchanges.at(-1);
  if (!latest || (last?.role === latest.role && last.text.trim() === latest.text.trim())) return exchanges;
  return [...exchanges, latest];
}
