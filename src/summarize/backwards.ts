import { readRange } from '../system/read.ts';

const CHUNK_BYTES = 256 << 10;
const NEWLINE = 10;

/** A longer line is skipped, so that memory stays bounded whatever the file holds. */
const MAX_LINE_BYTES = 32 << 20;

/** The lines in a file's first `bytes`, last first. The time it takes depends only on how many are consumed. */
export function* linesBackwards(path: string, bytes: number, chunkBytes = CHUNK_BYTES): Generator<Buffer> {
  let lineEnd = bytes;
  for (let end = lineEnd; end > 0; end -= chunkBytes) {
    const start = Math.max(0, end - chunkBytes);
    const chunk = readRange(path, start, end);
    // A line that spans chunks is read again in one piece once its start is known.
    const lineFrom = (from: number) => {
      if (lineEnd <= end) return chunk.subarray(from - start, lineEnd - start);
      return lineEnd - from > MAX_LINE_BYTES ? Buffer.alloc(0) : readRange(path, from, lineEnd);
    };
    for (
      let index = chunk.lastIndexOf(NEWLINE);
      index >= 0;
      index = chunk.subarray(0, index).lastIndexOf(NEWLINE)
    ) {
      yield lineFrom(start + index + 1);
      lineEnd = start + index;
    }
    if (start === 0) yield lineFrom(0);
  }
}
