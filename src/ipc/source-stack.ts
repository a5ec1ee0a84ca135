// The bundle is minified. Node's own --enable-source-maps would read every map at each start, so a stack is
// mapped here, and only when there is an error.
import { SourceMap, type SourceMapPayload } from 'node:module';
import { basename } from 'node:path';
import { readJson } from '../system/read.ts';

const FRAME = /^ +at (?:.*? \()?(.+):(\d+):(\d+)\)?$/gm;

/** Where an error was thrown, innermost first, as places such as `src/service/store.ts:40:7`. */
export function sourceStack(error: unknown): string[] {
  if (!(error instanceof Error)) return [];
  // A message can hold lines that look like frames.
  const frames = error.stack?.replace(error.message, '').matchAll(FRAME) ?? [];
  const places = [...frames].map(([, file = '', line, column]) =>
    placeOf(file, Number(line), Number(column)),
  );
  return [...places, ...sourceStack(error.cause)];
}

function placeOf(file: string, line: number, column: number): string {
  const map = readJson(`${file}.map`) as SourceMapPayload | undefined;
  const entry = map && new SourceMap(map).findEntry(line - 1, column - 1);
  if (!entry || !('originalSource' in entry))
    return `${file.startsWith('node:') ? file : basename(file)}:${line}:${column}`;
  return `${entry.originalSource.replace(/^(?:\.\.\/)+/, '')}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
}
