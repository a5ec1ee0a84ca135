// What can be told of a prompt without a model.
import { blocksOf, lineOf } from './markdown.ts';
import { ASSENT, isSubject, REFERENCE, ROUTINE_VERBS, TASK_VERBS, wordsOf } from './words.ts';

const COMMAND = /^[/$][\w:.-]+(?:\s|$)/;
const FOLLOW_UP_COMMAND = /^[/$](?:\w+:)?(?:commit|push|pr|ship|continue|lint|test)\b/;
const TURNS_AWAY =
  /^(?:\W*\w+\W+){0,2}(?:(?:new|next|another|different|separate) (?:task|topic|thing)|unrelated|forget|switch(?:ing)? (?:to|gears))\b/i;
const GOES_ON =
  /^\W*(?:(?:ok|okay|now|please|can|could|you|we|great|good|thanks)\W+)*(?:and|but|so|no|yes|yeah|wait|actually|instead|still|then|why|same|don't|I (?:was|meant|mean))\b|^(?:\S+ ){0,4}(?:also|still)\b|\b(?:too|as well|instead|again)\W*$/i;
const POINTS_BACK = /^(?:it|its|it's|that|that's|this|these|those|them|there)$/;
// A verb or a pronoun tells most near the start.
const OPENING_WORDS = 6;

/** A prompt on one line. A plan or a specification is known by its heading. */
export function gistOfPrompt(text: string): string {
  const blocks = blocksOf(text).filter(({ sentences }) => sentences.length > 0);
  const [first] = blocks;
  const heading =
    first?.kind === 'heading' ? lineOf(first.sentences).replace(/^(?:\w+ )?plan ?[:—–-] */i, '') : '';
  if (statesTask(heading)) return heading;
  const body = blocks.filter(({ kind }) => kind !== 'heading');
  return lineOf((body.length > 0 ? body : blocks).flatMap(({ sentences }) => sentences));
}

/** False for "yes", "fix tests", a bare command or a ticket's number. */
export function statesTask(prompt: string): boolean {
  const words = lowerWords(prompt);
  const subjects = words.filter(isSubject).length;
  return !isFollowUp(prompt) && (subjects >= 2 || (subjects === 1 && opensWith(words, isTaskVerb)));
}

/** Whether it is too slight to start a task, like "yes", "commit it" or "make it blue". */
export function isFollowUp(prompt: string): boolean {
  const all = lowerWords(prompt);
  const words = all.filter((word) => !ASSENT.has(word));
  const subjects = words.filter(isSubject).length;
  if (COMMAND.test(prompt)) return FOLLOW_UP_COMMAND.test(prompt);
  if (subjects === 0) return !prompt.match(REFERENCE);
  if (subjects === 1 && words.some((word) => POINTS_BACK.test(word))) return true;
  if (opensWith(words, isTaskVerb) || /^now (?:the|for)\b/i.test(prompt)) return false;
  const isReply = ASSENT.has(all[0] ?? '') || words.slice(0, 2).some((word) => ROUTINE_VERBS.has(word));
  // Katakana is used for the names of things, so two such words say more than two in other scripts.
  const isSlight = words.length <= 2 && (prompt.match(/\p{sc=Katakana}{2,}/gu)?.length ?? 0) < 2;
  return isSlight || (isReply && subjects <= 2);
}

/** A guess, for when no model says: it states a task, and nothing ties it to what was said `before`. */
export function startsAnotherTask(prompt: string, before: string): boolean {
  if (!statesTask(prompt)) return false;
  if (TURNS_AWAY.test(prompt)) return true;
  const words = lowerWords(prompt);
  const known = new Set(lowerWords(before).filter(isSubject).map(stem));
  const subjects = words.filter(isSubject);
  const unknown = subjects.filter((word) => !known.has(stem(word))).length;
  const isOrder = opensWith(words, isTaskVerb);
  if (words.slice(0, 4).some((word) => POINTS_BACK.test(word)) || 2 * unknown <= subjects.length)
    return false;
  return GOES_ON.test(prompt) ? isOrder && unknown >= 3 : isOrder || unknown >= 3;
}

/** Whether it says more of the work than a remark on it does: it gives an order that can stand alone. */
export function ordersTask(prompt: string): boolean {
  return statesTask(prompt) && !GOES_ON.test(prompt) && opensWith(lowerWords(prompt), isTaskVerb);
}

const isTaskVerb = (word: string) => TASK_VERBS.has(word);
const stem = (word: string) => word.replace(/(?:ing|ed|es|s)$/, '').slice(0, 6);

function lowerWords(prompt: string): string[] {
  return wordsOf(prompt.replace(COMMAND, '')).map((word) => word.toLowerCase());
}

function opensWith(words: string[], test: (word: string) => boolean): boolean {
  return words.slice(0, OPENING_WORDS).some(test);
}
