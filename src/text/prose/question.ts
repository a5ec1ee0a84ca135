// Whether a reply ends by asking the user something. A question mark counts in any language. Orders and
// courtesies are known by their words, so in fewer.
import type { Block } from './markdown.ts';

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'iu');

const QUESTION_MARK =
  /[?？؟][!)）\s\p{Extended_Pictographic}]*$|\p{sc=Greek};$|՞|(?:ます|です|しょう)か。?$/u;
/** A question whose mark is inside quotes, or at the end of the list that completes it. */
const OPENS_QUESTION =
  /^(?:would you (?:like|prefer|rather)|(?:do|did) you (?:want|prefer|mean)|want me|(?:should|shall) (?:I|we))\b.*(?::|\?["”'])$/i;
const ORDER = anyOf(
  String.raw`(?:^|[—;] )(?:please |just |now |then )*(?:reply|respond|answer|choose|pick|select|type) (?:with|one\b(?! of the \w+s (?:in|on|from))|an? (?:option|number)|the (?:option|number|one)|which|between|from|yes|["“'\d])`,
  String.raw`(?<!["“'])\bplease (?:reply|respond|answer|choose|pick|select|confirm|approve|clarify|specify|provide|paste|share|send|tell|describe|advise|decide)\b`,
  String.raw`(?:^|[,—:;] |\band |\bthen |\bplease |\bjust )(?:let me know|tell me) (?:which|whether|when|once|where|what (?!you think)|how you|your |the |if (?:I|we) should|if you (?:want|prefer)\b.* or )`,
  String.raw`^(?:confirm|paste|send me|give me)\b.*\b(?:I['’]ll|I will|I can|to (?:proceed|continue)|here)\b`,
  String.raw`\b(?:I(?:['’]ll| will)? need|waiting (?:for|on)|awaiting) (?:your (?:\w+ )?(?:approval|confirmation|decision|input|answer|go-ahead|choice|sign-off)|you to\b)`,
  String.raw`\bready to (?:commit|push|merge|proceed|deploy|start|apply|continue)\b[^.]{0,40}\b(?:when(?:ever)?|once) you\b`,
  '(?:選んで|選択して|教えて|回答して)ください|请(?:选择|确认|回复|提供|告诉我(?!。|$))|선택해 ?주세요',
);
const COURTESY = anyOf(
  String.raw`\blet me know (?:if(?! (?:I|we) should| you (?:want|prefer)\b.* or )|how it)\b|\bif you\b.*\b(?:let me know|just ask|say so|say the word)\b`,
  String.raw`\bfeel free\b|\bhappy to help\b|\bhope (?:this|that) helps\b|\blet me know\b.*\b(?:else|more changes|any(?:thing| questions))\b`,
  String.raw`^(?!.*, or\b).{0,40}\b(?:(?:any|some)thing (?:else|more)|any (?:other |more |further )?(?:questions|changes|help|adjustments))\b`,
  String.raw`^(?:what else|how (?:else )?can I (?:help|assist)|what(?:['’]s| is)? next|what can I help|what (?:would you like|do you want|shall we|should we)(?: me)?(?: to)? (?:work on\?|(?:do|work on|tackle) (?:next|today)\?))`,
  String.raw`^(?:does (?:that|this) (?:help|make sense|answer)|makes? sense\?)`,
  '^(?!.* o[ur] ).{0,40}(?:algo más|autre chose|sonst noch|noch etwas|mais alguma|serve altro|qualcos.altro|что-(?:то|нибудь) ещ[её]|ещ[её] чем-|чем-\\S+ ещ[её])',
  '(?:他|ほか)に(?:何か|も)(?:あり|ござい|お手伝い|ご)|(?:何か|点が|質問が)(?:あれば|ございましたら)|还(?:有|需要)(?:什么|其他|别的)|如(?:果|有|需).*(?:告诉|随时)|더 필요한|더 도와',
);
/** Tells a question to the user from a heading, or from one that a list of the agent's own holds. */
const ADDRESSES_USER = anyOf(
  String.raw`\b(?:you|your|me|shall|should (?:I|we|it|th\w+)|(?:can|may) (?:I|we)|which|want|prefer|ok(?:ay)? (?:to|if)|ready to|proceed|go ahead|sounds? (?:good|right))\b`,
  String.raw`\b(?:soll|möchte\w*|willst|welche\w*|voulez|veux|souhaite\w*|dois-je|quel\w*|quieres?|prefieres?|cuál|quer|vuoi)\b|хоти|хоче|како[йе]|どちら|どれ|哪`,
);
/** How a question begins that the reply goes on to answer. */
const RHETORICAL = anyOf(
  String.raw`^(?:(?:so|and|but),? )?(?:why\b|how come|the \w+( \w+)?\?|what (?:happened|changed|went|was|caused|does (?:this|that|it) mean)|how (?:does|did|do (?:I|we))\b)`,
  '^(?:warum|wieso|pourquoi|¿por qué|por que|perché|почему|зачем|为什么|なぜ|왜 )',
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
  const last = sentences.at(-1) ?? '';
  const isTitle = block?.kind === 'heading' && below.length > 0;
  const isOpen = (sentence: string) => !isTitle && (sentence === last || !RHETORICAL.test(sentence));
  const questions = sentences.filter(
    (sentence) => QUESTION_MARK.test(sentence) && (isOpen(sentence) || ADDRESSES_USER.test(sentence)),
  );
  if (questions.length > 0) return questions;
  const items = below.flatMap(({ kind, sentences: [first] }) => (kind === 'item' && first) || []);
  if (OPENS_QUESTION.test(last)) return items.length > 0 ? [last, items.join(' / ')] : [last];
  const listed = listedQuestions(last, below);
  return listed.length > 0 ? listed : sentences.filter((sentence) => ORDER.test(sentence)).slice(-1);
}

function listedQuestions(leadIn: string, below: Block[]): string[] {
  const questions = below
    .filter(({ kind }) => kind === 'item')
    .flatMap(({ sentences }) => sentences.filter((sentence) => QUESTION_MARK.test(sentence)))
    .filter((sentence) => !isCourtesy(sentence));
  const areForUser =
    /\b(?:questions?|clarif\w+|confirm|decisions?|need to know|before I|tell me)\b/i.test(leadIn) ||
    (questions.some((question) => ADDRESSES_USER.test(question)) &&
      !/\b(?:FAQ|added|covers|entries)\b/.test(leadIn));
  return areForUser ? questions : [];
}
