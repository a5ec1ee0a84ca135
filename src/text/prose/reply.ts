import { type Block, blocksOf, lineOf } from './markdown.ts';
import { closingQuestion, isCourtesy } from './question.ts';

/** What a reply comes to. Both can be empty, as for one that is only code. */
export interface Gist {
  outcome: string;
  question?: string;
  /** What it says that the agent does next, for when it is only a remark between tool calls. */
  intent?: string;
}

const EXCLAMATION =
  /^(?:(?:all |that['’]s )?(?:done|good|set|clean|it)|perfect|great|excellent|got it|ok(?:ay)?|right|sure|found it|good (?:catch|question|point|call)|you['’]re (?:absolutely )?right|everything looks good)(?:[.!]+$|(?: [—–-]|,) )/i;
const LEAD_IN = /^(?:here(?:['’]s| is| are)|let me (?:summari[sz]e|explain|lay out|walk))\b|[:：]$/i;
const CONCLUSION =
  /^(?:results?|outcome|summary|in short|tl;dr|conclusion|bottom line|short answer|verdict): ./i;
const TROUBLE =
  /^(?!(?:before|previously|when|(?:the )?(?:root cause|problem|bug))\b).*?\b(?:still (?:fail|broken|red)\w*|(?<!\b(?:0|no|zero|was|were|had|that|which|the|a|if|when|previously) )(?:fails?|failing|failed)\b(?! (?:because|before))|could(?: not|n['’]t)|unable to|(?:did|does)(?: not|n['’]t) (?:work|pass|build|compile|start)|(?:not|n['’]t) (?:yet |been )*(?:able to|run|tested|verified|verify)|un(?:tested|verified))/i;
const RESULT =
  /\b(?:pass(?:es|ed|ing)?|now|fixed|added|created|updated|removed|implemented|committed|pushed|merged|moved|renamed|changed|completed?|succe\w+|ready|works|cause|is up)\b/i;
const INTENT = /^(?:now|next|let me|let['’]s|I['’]ll|I will|I need to|I['’]m going to)\b/i;
// One more sentence is taken while there is this much room.
const ROOM = 110;

export function gistOfReply(text: string): Gist {
  const blocks = blocksOf(text);
  const question = closingQuestion(blocks);
  const rest = blocks.map((block) => ({
    ...block,
    sentences: block.sentences.filter((sentence) => !question.includes(sentence)),
  }));
  const last = blocks.at(-1)?.sentences.at(-1) ?? '';
  return {
    outcome: lineOf(outcomeOf(rest)),
    question: lineOf(question).replace(/(?:,? or)?[:：]$/, '') || undefined,
    intent: INTENT.test(last) && !isCourtesy(last) ? lineOf([last]).replace(/:$/, '') : undefined,
  };
}

function outcomeOf(blocks: Block[]): string[] {
  const paragraphs = sentencesOf(blocks, 'paragraph').map(informative).filter(isNotEmpty);
  const [first = [], last = []] = [paragraphs[0], paragraphs.at(-1)];
  const reports = (sentences: string[]) => from(sentences, RESULT);
  const choices = [
    from(last, TROUBLE),
    from(first, TROUBLE),
    from(paragraphs.flat(), CONCLUSION),
    first.join().length <= ROOM && isNotEmpty(reports(first)) ? first : reports(first),
    reports(last),
    first,
    informative(sentencesOf(blocks, 'item').map(([sentence = '']) => sentence)).slice(0, 1),
    // A remark before a tool call is often all lead-in: "Now the tests:".
    blocks.flatMap(({ sentences }) => sentences.map((sentence) => sentence.replace(/[:：]$/, ''))),
  ];
  const chosen = choices.find(isNotEmpty) ?? [];
  return chosen.filter((_, index) => index === 0 || chosen.slice(0, index + 1).join(' ').length <= ROOM);
}

function sentencesOf(blocks: Block[], kind: Block['kind']): string[][] {
  return blocks.filter((block) => block.kind === kind).map(({ sentences }) => sentences);
}

function informative(sentences: string[]): string[] {
  return sentences
    .map((sentence) => sentence.replace(EXCLAMATION, ''))
    .map((sentence) => (saysSomething(sentence) ? sentence.replace(/[:：]$/, '.') : sentence))
    .filter((sentence) => sentence && !LEAD_IN.test(sentence) && !isCourtesy(sentence));
}

/** "All three files are updated:" leads into a list, and is a result too. */
function saysSomething(leadIn: string): boolean {
  const isWhole =
    leadIn.split(' ').length > 3 &&
    !/^(?:what|changes)\b|\b(?:to|with|of|for|as|(?:cover|includ|contain|us|follow)ing):$/i.test(leadIn);
  return isWhole && (RESULT.test(leadIn) || TROUBLE.test(leadIn));
}

/** The sentences from the first that matches. */
function from(sentences: string[], pattern: RegExp): string[] {
  const index = sentences.findIndex((sentence) => pattern.test(sentence));
  return index < 0 ? [] : sentences.slice(index);
}

function isNotEmpty(sentences: string[]): boolean {
  return sentences.length > 0;
}
