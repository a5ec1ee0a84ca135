// Which words of a prompt or a title name a subject. The lists are English, apart from the ways to say yes,
// so in other languages nearly every word counts and only the length tells.

const setOf = (words: string) => new Set(words.split(/\s+/));

export const TASK_VERBS =
  setOf(`add allow build change convert create debug delete design disable display document
  enable ensure explain extract find fix handle hide implement improve investigate make migrate move optimise
  optimize port reduce refactor remove rename replace research rewrite set show speed split support translate
  update upgrade write`);

export const ASSENT =
  setOf(`yes yeah yep yup y ok okay k sure fine good great nice perfect cool right no nope n
  please pls thanks thank thx lgtm ja nein bitte danke oui non merci sí si sim vale gracias да нет давай спасибо
  好 好的 是 是的 可以 继续 谢谢 네 응 awesome excellent much hmm oh weird por favor evet lütfen tak نعم`);

/** A prompt that starts with one of these is about a step of the task at hand. */
export const ROUTINE_VERBS =
  setOf(`commit push pull merge squash rebase ship open run rerun re-run retry try go continue
  proceed lint format undo revert`);

const GRAMMAR =
  setOf(`a an the and or but so then also too as at by for from in into of on to with without up out
  off over about during against after before i i'm i'd i've me my we us our you your you're it it's its this that that's these those them they
  there there's theres here maybe something is are was were be been am do does did don't can could would should will shall may have has had not
  what why how when where which who if now just all any some both more else again still well only let let's lets
  want need like think seems looks sounds very really one two first second third last next other same new recent`);

/** Steps that any task has, and nouns that could be about anything. */
const ROUTINE =
  setOf(`ahead resume keep going carry check verify test tests testing linting typecheck review commits
  pr prs ci origin main master draft stop wait apply approve approved done finish get use look take see come work
  works working worked help option bug bugs issue issues error errors problem problems failing failed fails broken
  changes code file files thing things everything stuff ticket task plan step changelog hi hello hey`);

// Chinese and Thai have no spaces, so a word is taken to be so many characters. Hiragana is mostly grammar.
const WORD =
  /\p{sc=Han}{1,2}|[\p{sc=Katakana}ー]+|[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{1,5}|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}\u200c\u200d]|(?<=\w)['’._/-](?=\w))+/gu;
/** A number, a ticket or a link points at a subject without naming it. */
export const REFERENCE = /https?:\/\/\S+|\[(?:Image|Pasted|masked)[^\]]*\]|\b[A-Z]{2,10}-\d+\b|#\d+/g;

export function wordsOf(text: string): string[] {
  return text.replace(REFERENCE, ' ').replaceAll('’', "'").match(WORD) ?? [];
}

export function isSubject(word: string): boolean {
  const lower = word.toLowerCase();
  return (
    !/^\d+$/.test(word) &&
    ![TASK_VERBS, ASSENT, GRAMMAR, ROUTINE_VERBS, ROUTINE].some((words) => words.has(lower))
  );
}
