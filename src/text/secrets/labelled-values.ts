// Whether the value after a label is a secret. The surer the label, the less is asked of the value.
import { oneOf } from './rule.ts';
import { isCall, isExpression, isStandIn, looksChosen, looksGenerated } from './values.ts';

export interface Label {
  kind: 'password' | 'shortPassword' | 'token' | 'keyConstant' | 'hint';
  /** An environment variable's name: its value is never code or prose. */
  capitals: boolean;
  quoted: boolean;
  endsLine: boolean;
}

const DESCRIPTION = new RegExp(
  `^${oneOf(`true false yes no on off null nil none undefined empty blank n/a string str text varchar number int
    integer bool(?:ean)? bytes any unknown object await new optional required missing invalid valid wrong incorrect correct
    weak strong ok same unchanged unset hashed encrypted hidden expired changed failed passed done enabled disabled
    include omit same-origin read write inherit bearer basic field input`)}$`,
  'i',
);
const NAMES_A_SECRET =
  /^(?!my|super)(?:[A-Za-z_]*_|[a-z]+(?:[A-Z][a-z]+)*(?=[A-Z]))?(?:[Pp]assword|[Tt]oken|[Ss]ecret|[Kk]ey|PASSWORD|TOKEN|SECRET|KEY)$/;
const SENTENCE = /^(?=[A-Z][a-z]+ ).{0,100}\b(?:[Pp]assword|[Tt]oken|[Kk]ey|[Ss]ecret)s?\b/;
const PASSPHRASE = /^[a-z]{4,}(?:-[a-z]{4,}){3,}$/i;
const CAPITALISED_WORDS = /^[A-Z][a-z]+(?:(?:_?[A-Z][a-z]+)+!?|!)$/;
const WORD = /^[\wÀ-ÿ!-]{4,}$/;
const WORD_AND_NUMBER = /^(?=.{7})[A-Za-z][a-z]+\d+$/;
const COUNT_OR_SHORT = /^[\d._,]{1,7}$|^.{1,3}$/;
const PIN = /^(?!20\d\d$)\d{4,}$/;
const SHORT_COMMIT_OR_NUMBER = /^(?:[\da-f]{7,12}|\d+)$/;
const AFTER_A_NAMED_FLAG =
  /^(?:flag|option|arg|argument|parameter|and|or|is|to|with|for|in|if|when|instead|was)s?$/;

export function isNeverSecret(value: string): boolean {
  return DESCRIPTION.test(value) || SENTENCE.test(value) || isStandIn(value);
}

/** Where only a value can stand, as in `NAME=value`. */
export function isSetting(value: string, label: Label): boolean {
  if (label.kind === 'hint') return looksGenerated(value, 16);
  if (label.kind !== 'password' && COUNT_OR_SHORT.test(value)) return false;
  if (label.quoted) return true;
  return label.capitals ? !isCall(value) : !isExpression(value) && !NAMES_A_SECRET.test(value);
}

/** A flag is also named in prose: "the --token flag". */
export function isFlagValue(value: string, label: Label): boolean {
  return !AFTER_A_NAMED_FLAG.test(value) && isSetting(value, label);
}

/** After a colon or a spaced `=`, where code has a type or a variable, and prose a word. */
export function isField(value: string, label: Label): boolean {
  const { kind, capitals, quoted, endsLine } = label;
  if (kind === 'hint') return looksGenerated(value, 16);
  // Code names the keys of its maps and stores in the same way.
  if (kind === 'keyConstant') return isChosenToken(value);
  const isLoneWord = endsLine && WORD.test(value) && !NAMES_A_SECRET.test(value);
  if (quoted || (isLoneWord && (kind === 'password' || capitals))) return isSetting(value, label);
  return kind === 'token' ? isChosenToken(value) : isSaid(value, label);
}

function isChosenToken(value: string): boolean {
  return looksGenerated(value, 8) || (value.length >= 6 && looksChosen(value) && !COUNT_OR_SHORT.test(value));
}

/** After "is" and the like. */
export function isSaid(value: string, { kind, quoted }: Label): boolean {
  if (kind === 'password' && quoted) return !NAMES_A_SECRET.test(value) && !isExpression(value);
  if (kind === 'password' && (PASSPHRASE.test(value) || CAPITALISED_WORDS.test(value))) return true;
  if (kind === 'password' || kind === 'shortPassword') return looksChosen(value) || PIN.test(value);
  if (kind === 'hint') return looksGenerated(value, 8) && !SHORT_COMMIT_OR_NUMBER.test(value);
  return looksGenerated(value, 8) || (WORD_AND_NUMBER.test(value) && looksChosen(value));
}

/** Where the label is only near, so the value must speak for itself. */
export function isNearby(value: string, { kind }: Label): boolean {
  if (kind === 'password') return looksChosen(value) || PIN.test(value);
  if (kind === 'shortPassword') return PIN.test(value) || (looksChosen(value) && /[!@#$%]/.test(value));
  return looksGenerated(value, kind === 'token' ? 13 : 20);
}

/** Some words or a line away from the label. */
export function isFartherOn(value: string, label: Label): boolean {
  if (label.kind === 'shortPassword') return false;
  return label.kind === 'token' ? looksGenerated(value, 8) : isNearby(value, label);
}
