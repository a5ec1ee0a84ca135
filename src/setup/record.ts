// What setup changed, so that uninstall can give back the same bytes.
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { dataDir } from '../system/paths.ts';
import { makePrivateDir, writePrivate, writing } from '../system/write.ts';
import { messageOf } from '../text/display.ts';
import { parseJson } from '../text/json.ts';

const Entry = z.object({
  target: z.string(),
  /** Null when setup created the file. */
  before: z.nullable(z.string()),
  after: z.string(),
  /** The text with an earlier setup's entries, which the file still holds if writing `after` failed. */
  replaced: z.optional(z.string()),
  createdFolders: z.array(z.string()),
});
const SetupRecord = z.object({
  version: z.literal(1),
  files: z.record(z.string(), Entry),
  /** The agents that the user chose not to set up. */
  leftOut: z.optional(z.array(z.string())),
});

export type Entry = z.infer<typeof Entry>;
/** By path. */
export type Entries = Record<string, Entry>;

export const recordFile = (): string => join(dataDir(), 'setup.json');

export const readRecord = (): Entries => readWhole().files;
export const readLeftOut = (): string[] => readWhole().leftOut ?? [];

/** Throws for a record that is there but unusable, since it may hold the only copy of an original. */
function readWhole(): z.infer<typeof SetupRecord> {
  try {
    if (!lstatSync(recordFile(), { throwIfNoEntry: false })) return { version: 1, files: {} };
    const record = SetupRecord.safeParse(parseJson(readFileSync(recordFile(), 'utf8')));
    if (!record.success) throw new Error('it is damaged, or from a newer paneline');
    return record.data;
  } catch (cause) {
    throw new Error(
      `could not read ${recordFile()}: ${messageOf(cause)}. It holds your files as they were before setup. ` +
        "Repair it, or move it away: uninstall then takes out paneline's entries one by one.",
      { cause },
    );
  }
}

export function writeRecord(files: Entries, leftOut = readLeftOut()): void {
  writing(recordFile(), () => makePrivateDir(dataDir()));
  writePrivate(recordFile(), JSON.stringify({ version: 1, files, leftOut }), { durable: true });
}
