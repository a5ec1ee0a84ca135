// <config dir>/sessions/<pid>.json is not documented. Without it, hooks and the transcript still give a badge.

import { dirname, join } from 'node:path';
import type { LiveStatus } from '../../state/parts.ts';
import { asFields, asText, asTime, type Fields, isFields, parseJson } from '../../text/json.ts';
import type { SessionFile } from '../adapter.ts';

const LAG_MS = 500;

export const sessionFile: SessionFile = {
  // Transcripts are at <config dir>/projects/<project>/<conversation>.jsonl.
  path: (transcript, pid) => join(transcript, '../../../sessions', `${pid}.json`),

  read(path, { files, processes, now }) {
    const readFile = (file: string) => parseJson(files.readText(file) ?? '');
    const own = readFile(path);
    if (!isFields(own)) return undefined;
    // A conversation sent to the background goes on in a daemon, whose hooks name no pane.
    const job = (own.parkedJobId ? files.namesIn(dirname(path)) : [])
      .filter((name) => /^\d+\.json$/.test(name))
      .map((name) => asFields(readFile(join(dirname(path), name))))
      .find(({ jobId, pid }) => jobId === own.parkedJobId && processes.isRunning(Number(pid)));
    const conversation = asText(job?.sessionId);
    const transcriptBeside = (transcript: string) =>
      conversation && join(dirname(transcript), `${conversation}.jsonl`);
    // Its `name` is no title to go by: it can outlast the conversation that it was made for.
    const status = job ?? own;
    return {
      elsewhere: own.parkedJobId ? { transcriptBeside } : undefined,
      events: [
        {
          type: 'liveStatusRead',
          liveStatus: liveStatusOf(status),
          at: asTime(status.statusUpdatedAt) ?? now(),
        },
      ],
    };
  },

  withoutIt: "Esc before any output, and an older client's approvals, show late",
};

function liveStatusOf({ status, waitingFor }: Fields): LiveStatus | null {
  if (status === 'busy' || status === 'shell' || status === 'idle') return { says: status, lag: LAG_MS };
  // A menu that the user opened hides the real status.
  if (status !== 'waiting' || waitingFor === 'dialog open') return null;
  return { says: 'waiting', kind: waitingFor === 'input needed' ? 'question' : 'permission', lag: LAG_MS };
}
