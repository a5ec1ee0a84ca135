import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const fixture = (name) => join(import.meta.dirname, '../fixtures', name);

export const readTrace = (name) =>
  readFileSync(fixture(`${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);
