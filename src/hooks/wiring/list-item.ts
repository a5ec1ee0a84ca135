import { isDeepStrictEqual } from 'node:util';
import type { JsonText } from '../../text/json-text.ts';
import { type AppLocation, hasEntry } from './entry.ts';
import { type JsonEntry, removeIfLeftEmpty } from './wiring.ts';

/** One item of any shape, in the array at `path`. */
export function listItem(path: string[], itemFor: (app: AppLocation, folder: string) => unknown): JsonEntry {
  const textAt = (json: JsonText, index: number) => JSON.stringify(json.get([...path, index]));
  const removeOurs = (json: JsonText) => {
    for (const index of json.indexesFromEnd(path))
      if (hasEntry(textAt(json, index))) json.remove([...path, index]);
  };
  return {
    add(json, app, folder) {
      const item = itemFor(app, folder);
      if (json.indexesFromEnd(path).some((index) => isDeepStrictEqual(JSON.parse(textAt(json, index)), item)))
        return;
      removeOurs(json);
      json.push(path, item);
    },
    remove(json, original) {
      removeOurs(json);
      for (let depth = path.length; depth > 0; depth--)
        removeIfLeftEmpty(json, original, path.slice(0, depth));
    },
  };
}
