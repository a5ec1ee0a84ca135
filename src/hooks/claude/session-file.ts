// <config dir>/sessions/<pid>.json is not documented. Without it, hooks and the transcript still give a badge.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { LiveStatus } from '../../state/events.ts';
import { isRunning } from '../../system/process/running.ts';
import { readJson } from '../../system/read.ts';
import { asFields, asText, asTime, type Fields, isFields } from '../../text/json.ts';
import type { SessionFile } from '../adapter.ts';

const LAG_MS = 500;

export const sessionFile: SessionFile = {
  // Transcripts are at <config dir>/projects/<project>/<conversation>.jsonl.
  path: (transcript, pid) => join(transcript, '../../../sessions', `${pid}.json`),

  read(path) {
    const own = readJson(path);
    if (!isFields(own)) return undefined;
    const job = own.parkedJobId ? findJob(own.parkedJobId, dirname(path)) : undefined;
    const file = job ?? own;
    const at = asTime(file.statusUpdatedAt) ?? Date.now();
    // Its `name` is no title to go by: it can outlast the conversation that it was made for.
    return {
      parked: own.parkedJobId ? { conversation: asText(job?.sessionId) } : undefined,
      events: [{ type: 'liveStatusRead', liveStatus: liveStatusOf(file), at }],
    };
  },
};

function liveStatusOf({ status, waitingFor }: Fields): LiveStatus | null {
  if (status === 'busy' || status === 'shell' || status === 'idle') return { says: status, lag: LAG_MS };
  // A menu that the user opened hides the real status.
  if (status !== 'waiting' || waitingFor === 'dialog open') return null;
  return { says: 'waiting', kind: waitingFor === 'input needed' ? 'question' : 'permission', lag: LAG_MS };
}

// A conversation sent to the background goes on in a daemon, whose hooks name no pane.
function findJob(id: unknown, dir: string): Fields | undefined {
  return readdirSync(dir)
    .filter((name) => /^\d+\.json$/.test(name))
    .map((name) => asFields(readJson(join(dir, name))))
    .find(({ jobId, pid }) => jobId === id && isRunning(Number(pid)));
}
