import { watch } from 'node:fs';
import { type FileStatus, namesIn, readRange, readText, statFile } from './read.ts';

/** Reading files, for code that tests run without a disk. */
export interface Files {
  stat(path: string): FileStatus | undefined;
  readRange(path: string, start: number, end: number): Buffer;
  readText(path: string): string | undefined;
  namesIn(folder: string): string[];
  watch(path: string, onChange: () => void, onError: (error: Error) => void): { close(): void };
}

export const DISK: Files = {
  stat: statFile,
  readRange,
  readText,
  namesIn,
  watch: (path, onChange, onError) => watch(path, onChange).on('error', onError),
};
