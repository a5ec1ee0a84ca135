// <config dir>/sessions/<pid>.json is not documented. Without it, hooks and the transcript still give a badge.
// A conversation in the background is a job: it runs in a daemon, and has such a file of its own.

import { join } from 'node:path';
import type { LiveStatus } from '../../state/parts.ts';
import type { Files } from '../../system/files.ts';
import { asFields, asText, asTime, type Fields, isFields, parseJson } from '../../text/json.ts';
import type { Session, SessionFiles, Viewer } from '../adapter.ts';
import { commandOf } from '../command-line.ts';

const LAG_MS = 500;
const LIST_TITLE = 'claude agents$';

export const sessionFiles: SessionFiles = {
  // Transcripts are at <config dir>/projects/<project>/<conversation>.jsonl.
  configDirOf: (transcript) => join(transcript, '../../..'),
  path: (configDir, pid) => join(configDir, 'sessions', `${pid}.json`),

  read(viewer, { files, processes }) {
    const text = files.readText(sessionFiles.path(viewer.configDir, viewer.pid));
    const file = parseJson(text ?? '{}');
    if (!isFields(file)) return undefined;
    // A process that was killed leaves its file, and sandboxes have the same few pids.
    const isAnothers = viewer.started && file.procStart && `${file.procStart}` !== viewer.started;
    const own = text === undefined || isAnothers ? undefined : file;
    const command = own ? [] : commandOf(viewer.args(), 'claude', /^$/);
    const session = (fields: Fields, isOnScreen: boolean) => sessionOf(fields, isOnScreen, viewer, files);
    if (!own?.parkedJobId && !/^(?:agents|attach)$/.test(command[0] ?? ''))
      return { own: own && session(own, true), jobs: [] };

    const folder = join(viewer.configDir, 'sessions');
    const running = files
      .namesIn(folder)
      .filter((name) => /^\d+\.json$/.test(name))
      .map((name) => asFields(parseJson(files.readText(join(folder, name)) ?? '')))
      .filter(({ pid }) => processes.isRunning(Number(pid)));
    const { parked, opened, others } = jobsShown(running, own?.parkedJobId, command, viewer.title);
    return {
      own: own && session(parked ?? own, opened.length === 0 || opened.some((job) => job === parked)),
      jobs: others.map((job) => session(job, opened.includes(job))),
      folderToWatch: folder,
    };
  },

  listTitle: LIST_TITLE,
  withoutIt: "Esc before any output, and an older client's approvals, show late",
};

/** A job that is open gives the pane its name as the title. */
function jobsShown(running: Fields[], parkedId: unknown, [command, id]: string[], title: string) {
  const jobs = running.filter(({ jobId, spare }) => jobId && !spare);
  const parked = parkedId ? jobs.find(({ jobId }) => jobId === parkedId) : undefined;
  const showsList = new RegExp(LIST_TITLE).test(title);
  const named = jobs.filter(({ name }) => name && title.replace(/^[^\p{L}\p{N}] /u, '') === name);
  const attached = jobs.filter((job) => command === 'attach' && id && `${job.sessionId}`.startsWith(id));
  const likeliest = named.filter((job) => job === parked || attached.includes(job));
  const opened = showsList ? [] : ([likeliest, named, attached].find((list) => list.length > 0) ?? []);
  // Whoever works from the list answers for every job that no other pane has handed over.
  const isListed = (job: Fields) =>
    showsList || (command === 'agents' && !running.some(({ parkedJobId }) => parkedJobId === job.jobId));
  return {
    parked,
    opened,
    others: jobs.filter((job) => job !== parked && (isListed(job) || opened.includes(job))),
  };
}

// Its `name` is no title to go by: it can outlast the conversation that it was made for.
function sessionOf(fields: Fields, isOnScreen: boolean, { configDir }: Viewer, files: Files): Session {
  const [conversation = '', cwd] = [asText(fields.sessionId), asText(fields.cwd)];
  return {
    conversation,
    job: asText(fields.jobId),
    isOnScreen,
    // As when its output is piped, with or without -p.
    runsOnce: fields.entrypoint === 'sdk-cli',
    cwd,
    startedAt: asTime(fields.startedAt),
    liveStatus: liveStatusOf(fields),
    statusAt: asTime(fields.statusUpdatedAt),
    findTranscript() {
      const inProject = (name: string) => join(configDir, 'projects', name, `${conversation}.jsonl`);
      const usual = inProject((cwd ?? '').replace(/[^a-zA-Z0-9]/g, '-'));
      // A long path is shortened, and a conversation can be resumed from another folder.
      if (files.stat(usual)) return usual;
      return files.namesIn(join(configDir, 'projects')).map(inProject).find(files.stat) ?? usual;
    },
  };
}

function liveStatusOf({ status, waitingFor }: Fields): LiveStatus | null {
  if (status === 'busy' || status === 'shell' || status === 'idle') return { says: status, lag: LAG_MS };
  // That is said of a menu that the user opened too, so the screen has to tell.
  if (status !== 'waiting' || waitingFor === 'dialog open') return null;
  return { says: 'waiting', kind: waitingFor === 'input needed' ? 'question' : 'permission', lag: LAG_MS };
}
