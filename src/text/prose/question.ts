// Whether a reply ends by asking the user something. A question mark counts in any language. Orders and
// courtesies are known by their words, so in fewer.
import type { Block } from './markdown.ts';

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'iu');

const QUESTION_MARK = /[?？؟][)）\s\p{Extended_Pictographic}]*$|\p{sc=Greek};$|՞|(?:ます|です|しょう)か。?$/u;
/** A question that goes on with its choices, as in "Proceed? (y/n)". */
const CHOICES = /^[([]?(?:y(?:es)? ?\/ ?no?|or\b)/i;
const ORDER = anyOf(
  String.raw`(?:^|[,—:;] )(?:please |just |now |then )*(?:reply|respond|answer|choose|pick|select|type) (?:with|one|an? (?:option|number)|the (?:option|number|one)|which|between|from|yes|["“'\d])`,
  String.raw`\bplease (?:reply|respond|answer|choose|pick|select|confirm|approve|clarify|specify|provide|paste|share|send|tell|describe|advise|decide)\b`,
  String.raw`(?:^|[,—:;] |\band |\bthen |\bplease |\bjust )(?:let me know|tell me) (?:which|whether|when|once|where|what (?!else|you think)|how you|your |the )`,
  String.raw`^(?:confirm|paste|send me|give me)\b.*\b(?:I['’]ll|I will|I can|to (?:proceed|continue)|here)\b`,
  String.raw`\b(?:I(?:['’]ll| will)? need|waiting (?:for|on)|awaiting) (?:your (?:\w+ )?(?:approval|confirmation|decision|input|answer|go-ahead|choice|sign-off)|you to\b)`,
  String.raw`\bready to (?:commit|push|merge|proceed|deploy|start|apply|continue)\b[^.]{0,40}\b(?:when(?:ever)?|once) you\b`,
  '(?:選んで|選択して|教えて|回答して)ください|请(?:选择|确认|回复|提供|告诉我(?!。|$))|선택해 ?주세요',
);
const COURTESY = anyOf(
  String.raw`\blet me know (?:if|how it)\b|\bif you\b.*\b(?:let me know|just ask|say so|say the word)\b|\bfeel free\b|\bhappy to help\b|\bhope (?:this|that) helps\b`,
  String.raw`^(?:is there |do you (?:need|want|have) |need |want |can I help (?:you )?with |would you like (?:help with )?)?any(?:thing| other \w+| more \w+| questions)(?: else| more)?\b`,
  String.raw`^(?:what else|how (?:else )?can I (?:help|assist)|what(?:['’]s| is)? next|what (?:would you like|do you want|shall we|should we|can I help)(?: me)?(?: to| you with)? ?(?:do|work on|tackle)?(?: next| now| today)?\?)`,
  String.raw`^(?:does (?:that|this) (?:help|make sense|answer)|makes? sense\?)`,
  `algo más|autre chose|sonst noch|noch etwas|mais alguma|что-(?:то|нибудь) ещ[её]|(?:他|ほか)に(?:何か|も)|何かあれば|还有(?:什么|其他)|如(?:果|有|需).*(?:告诉|随时)`,
);
/** Tells a question to the user from one that the reply goes on to answer. */
const ADDRESSES_USER = anyOf(
  String.raw`\b(?:you|your|me|shall|should (?:I|we|it|th\w+)|(?:can|may|do) (?:I|we)|which|want|prefer|ok(?:ay)? (?:to|if)|ready to|proceed|go ahead|sounds? (?:good|right))\b`,
  String.raw`[¿？؟]|\p{sc=Cyrillic}|\b(?:soll|möchte\w*|willst|welche\w*|voulez|veux|souhaite\w*|dois-je|quel\w*|quer|vuoi)\b`,
);
// A recommendation may follow the choices, and the question then stands above them.
const SHORT_AFTERWORD = 240;

export function isCourtesy(sentence: string): boolean {
  return COURTESY.test(sentence);
}

/** The sentences of the closing question. None if the reply asks nothing. */
export function closingQuestion(blocks: Block[]): string[] {
  const said = blocks.filter(({ kind, sentences }) => kind !== 'paragraph' || !sentences.every(isCourtesy));
  const last = said.findLastIndex(isProse);
  const asked = askedIn(said[last], said.slice(last + 1));
  if (asked.length > 0) return asked;
  const above = said.slice(0, Math.max(0, last)).findLastIndex(isProse);
  const isAfterword =
    (said[last]?.sentences.join().length ?? 0) < SHORT_AFTERWORD && last === said.length - 1;
  if (!isAfterword) return [];
  return askedIn(said[above], said.slice(above + 1, last)).filter((sentence) =>
    ADDRESSES_USER.test(sentence),
  );
}

// "A: Redis" and "Option 2 — SQLite" are choices, although they are no list to Markdown.
function isProse({ kind, sentences: [first = ''] }: Block): boolean {
  return (
    (kind === 'paragraph' || kind === 'heading') &&
    !/^(?:Option \w ?[:—–(-]|\(?[A-Da-d][):.] |• )/.test(first)
  );
}

/** `below` are the lists and exhibits that follow the block. */
function askedIn(block: Block | undefined, below: Block[]): string[] {
  const sentences = (block?.sentences ?? []).filter((sentence) => !isCourtesy(sentence));
  const isLastWord = (index: number) =>
    (index === sentences.length - 1 && (block?.kind !== 'heading' || below.length === 0)) ||
    CHOICES.test(sentences[index + 1] ?? '');
  const questions = sentences.filter(
    (sentence, index) => QUESTION_MARK.test(sentence) && (isLastWord(index) || ADDRESSES_USER.test(sentence)),
  );
  if (questions.length > 0) return questions;
  const listed = listedQuestions(sentences.at(-1) ?? '', below);
  return listed.length > 0 ? listed : sentences.filter((sentence) => ORDER.test(sentence)).slice(-1);
}

function listedQuestions(leadIn: string, below: Block[]): string[] {
  const questions = below
    .filter(({ kind }) => kind === 'item')
    .flatMap(({ sentences }) => sentences.filter((sentence) => QUESTION_MARK.test(sentence)))
    .filter((sentence) => !isCourtesy(sentence));
  const areForUser =
    /\b(?:questions?|clarif\w+|confirm|decisions?|need to know|before I|tell me)\b/i.test(leadIn) ||
    questions.some((question) => ADDRESSES_USER.test(question));
  return areForUser ? questions : [];
}
