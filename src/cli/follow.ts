import { serviceRuns } from '../service/snapshot.ts';
import { fileStamp } from '../system/read.ts';

const CHECK_MS = 100;

/** Calls back when a file of the service changes, or the service stops or starts. The file may come and go. */
export function follow(path: string, onChange: () => void): void {
  let stamp = '';
  setInterval(() => {
    const next = `${serviceRuns()} ${fileStamp(path)}`;
    if (next !== stamp) onChange();
    stamp = next;
  }, CHECK_MS);
}
