// What setup changed, so that uninstall can give back the same bytes.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { dataDir } from '../system/paths.ts';
import { readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';

const Entry = z.object({
  target: z.string(),
  /** Null when setup created the file. */
  before: z.nullable(z.string()),
  after: z.string(),
  createdFolders: z.array(z.string()),
});
const SetupRecord = z.object({ version: z.literal(1), files: z.record(z.string(), Entry) });

export type Entry = z.infer<typeof Entry>;

export const recordFile = (): string => join(dataDir(), 'setup.json');

/** By path. Without a record, uninstall still finds paneline's entries by their commands. */
export function readRecord(): Record<string, Entry> {
  return SetupRecord.safeParse(readJson(recordFile())).data?.files ?? {};
}

export function writeRecord(files: Record<string, Entry>): void {
  writePrivate(recordFile(), JSON.stringify({ version: 1, files }), { durable: true });
}
