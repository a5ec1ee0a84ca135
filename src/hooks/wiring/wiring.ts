// How paneline gets into an agent's config folder. Setup and uninstall do the reading and writing.
import type { JsonExtras, JsonText } from '../../text/json-text.ts';
import type { AppLocation } from './entry.ts';

export type Wiring = JsonFile | TextFile;

/** A JSON file that belongs to the user, and gets entries. */
export interface JsonFile {
  /** From the agent's config folder. */
  file: string;
  /** What the agent itself accepts there beyond strict JSON. */
  allows?: JsonExtras;
  entries: JsonEntry[];
  /** The agent itself copies the entries here, so setup only renews those that it finds. */
  isCopy?: boolean;
}

/** A file of any other kind. What it adds must name a file of the package, by which `hasEntry` knows it. */
export interface TextFile {
  file: string;
  /** Returns the same text when it is wired already. */
  wire(text: string, app: AppLocation): string;
  /** Null deletes the file. */
  unwire(text: string): string | null;
}

/** Something that setup puts into a JSON file. This folder has the common shapes, and an adapter can bring its own. */
export interface JsonEntry {
  /** Changes nothing when the entry is there already. `folder` is the one that holds the file. */
  add(json: JsonText, app: AppLocation, folder: string): void;
  /** `original` is the file before setup, which tells what setup created from what was there. */
  remove(json: JsonText, original: JsonText): void;
}

/** Removes an array or object that setup created, and that now holds nothing. */
export function removeIfLeftEmpty(json: JsonText, original: JsonText, path: string[]): void {
  if (json.isEmpty(path) && original.get(path) === undefined) json.remove(path);
}
