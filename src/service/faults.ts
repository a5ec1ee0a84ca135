import { clean } from '../text/clean.ts';
import { messageOf } from '../text/display.ts';
import { faultLog } from './history.ts';

export function logFault(error: unknown): void {
  faultLog.add({ time: new Date().toISOString(), message: clean(messageOf(error), 300) });
}

/** One bad payload or unreadable file must not take the other panes down with it. */
export function contained(work: () => void): void {
  try {
    work();
  } catch (error) {
    logFault(error);
  }
}
