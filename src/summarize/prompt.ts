// The request is a frame: what the task began with, and then what has happened since.
import { graphemeStart } from '../text/clean.ts';
import { maskPart } from '../text/mask.ts';
import { fromRoot } from '../text/prose/paths.ts';
import { isFollowUp } from '../text/prose/prompt.ts';
import { visibleText } from '../text/visible.ts';
import type { Entry } from './conversation.ts';
import type { Saved } from './saved.ts';

export interface Material {
  entries: Entry[];
  finished: boolean;
  previous?: Saved;
  branch?: string;
  /** The folder that paths are written from. */
  root?: string;
}

// In bytes as sent. With the instructions and the largest back end's own overhead, a request stays under 8 kB.
const FRAME_BYTES = 3500;
const ENVELOPE_BYTES = 24;
const NAME_BYTES = 200;
const LATEST_BYTES = 900;
const OPENING_BYTES = 550;
const OTHER_BYTES: Record<Entry['kind'], number> = {
  user: 200,
  expansion: 300,
  plan: OPENING_BYTES,
  intent: OPENING_BYTES,
  answer: 200,
  refusal: 200,
  agent: 240,
  step: 90,
};
const SETS_TASK = new Set<Entry['kind']>(['expansion', 'plan', 'intent']);

// From each end of a text. Masks and runs of white space shrink it, so much more is read than can be kept.
const END_CHARACTERS = 12_000;

export function buildPrompt(material: Material): string {
  const { previous, finished, branch } = material;
  const named = (text: string | undefined) => text && fit({ kind: 'user', text }, NAME_BYTES);
  const head = {
    previous: previous
      ? {
          goal: named(previous.goal),
          label: named(previous.label),
          provisional: previous.provisional || undefined,
        }
      : null,
    branch: named(branch),
    turn: finished ? 'finished' : 'still running',
  };
  const frame = frameOf(material, FRAME_BYTES - Buffer.byteLength(JSON.stringify(JSON.stringify(head))));
  return JSON.stringify({ ...head, conversation: frame.map(({ kind, text }) => ({ [kind]: text })) });
}

/** What the task began with, as it is sent and saved. `isNewTask` once the model has told it from the one before. */
export function openingOf(material: Material, isNewTask: boolean): Entry[] {
  const entries = currentTask(material);
  const startsTask = ({ kind, text }: Entry) => kind === 'user' && !isFollowUp(text);
  const first = isNewTask && material.previous ? Math.max(0, entries.findLastIndex(startsTask)) : 0;
  return openingIn(entries.slice(first)).map((entry) => ({
    kind: entry.kind,
    text: fit(entry, OPENING_BYTES, material.root),
  }));
}

function openingIn(task: Entry[]): Entry[] {
  const request = task.find(({ kind }) => kind === 'user');
  const brief = task.findLast(({ kind }) => SETS_TASK.has(kind));
  return task.filter((entry) => entry === request || entry === brief);
}

/** The entries of the current task. One that began too long ago to be read again has its start from the saved summary. */
function currentTask({ entries, previous, root }: Material): Entry[] {
  const { opening = [] } = previous ?? {};
  const request = opening.find(({ kind }) => kind === 'user');
  const first = entries.findLastIndex(
    (entry) => entry.kind === 'user' && request && fit(entry, OPENING_BYTES, root) === request.text,
  );
  if (first >= 0) return entries.slice(first);
  const gap = entries.findIndex(({ followsGap }) => followsGap);
  return request ? [...opening, ...entries.slice(Math.max(0, gap))] : entries;
}

function frameOf(material: Material, bytes: number): Entry[] {
  const task = currentTask(material);
  const lastPrompt = task.findLastIndex(({ kind }) => kind === 'user');
  const turn = task.slice(Math.max(0, lastPrompt));
  const latest = [task[lastPrompt], turn.findLast(({ kind }) => kind === 'agent')];
  const opening = openingIn(task);
  const fromUser = task.filter(({ kind }) => kind !== 'agent' && kind !== 'step');
  // In order of worth, for when they do not all fit.
  const wanted = new Set([
    ...latest,
    ...opening,
    ...turn.toReversed(),
    ...task.slice(-6).reverse(),
    ...fromUser.reverse(),
    ...task.toReversed(),
  ]);
  const kept = new Map<Entry, string>();
  let bytesLeft = bytes;
  for (const entry of wanted) {
    if (!entry || bytesLeft < 2 * ENVELOPE_BYTES) continue;
    const share = latest.includes(entry)
      ? LATEST_BYTES
      : opening.includes(entry)
        ? OPENING_BYTES
        : OTHER_BYTES[entry.kind];
    const text = fit(entry, share, material.root);
    const cost = sentBytes(text) + ENVELOPE_BYTES;
    if (cost > bytesLeft && kept.size > 12) break;
    if (cost > bytesLeft || !text) continue;
    bytesLeft -= cost;
    kept.set(entry, text);
  }
  return task.filter((entry) => kept.has(entry)).map((entry) => ({ ...entry, text: kept.get(entry) ?? '' }));
}

// A request is often at the end of a long paste, and a question at the end of a reply, so the middle goes.
// A plan says at its start what it is for.
function fit({ kind, text: original }: Entry, bytes: number, root?: string): string {
  const keepsEnd = (kind === 'user' || kind === 'agent') && !original.startsWith('# ');
  const text = fromRoot(maskedEnds(visibleText(original)), root)
    .toWellFormed()
    .replace(/\s+/g, ' ')
    .trim();
  let cut = text;
  for (let length = bytes; sentBytes(cut) > bytes; length = Math.floor(length * 0.9)) {
    if (length >= text.length) continue;
    const endLength = keepsEnd ? length >> 1 : 0;
    const end = endLength > 0 ? ` ${text.slice(graphemeStart(text, text.length - endLength))}` : '';
    cut = `${text.slice(0, graphemeStart(text, length - endLength))} […]${end}`;
  }
  return cut;
}

function maskedEnds(visible: string): string {
  const { length } = visible;
  if (length <= 2 * END_CHARACTERS) return maskPart(visible, 0, length);
  return `${maskPart(visible, 0, END_CHARACTERS)} […] ${maskPart(visible, length - END_CHARACTERS, length)}`;
}

// The prompt is JSON, inside the request's JSON.
function sentBytes(text: string): number {
  return Buffer.byteLength(JSON.stringify(JSON.stringify(text)));
}
