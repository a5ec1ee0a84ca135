// What a value looks like, whatever stands around it.
import { oneOf } from './rule.ts';

// Scripts without spaces end a value, and so does the next field of a query, a connection string or JSON.
const VALUE_CHARACTER = String.raw`[^\s"'\x60\u2010-\uffff]`;
const NEXT_FIELD = String.raw`[&;,][\w .-]{1,30}=|<\/`;
const INNER_QUOTE = String.raw`(?<=\w)['"](?=\w)`;
const CLOSING_MARK = String.raw`[.,;:?)\]}>\\]`;
const UNQUOTED = `(?:(?!${NEXT_FIELD})${VALUE_CHARACTER}|${INNER_QUOTE})+(?<!${CLOSING_MARK})`;
const inQuotes = (quote: string) =>
  String.raw`${quote}(?![\s,;)])(?:[^${quote}\n]|${INNER_QUOTE}){1,300}${quote}`;

/** The pattern for a value, as the group `secret`. An opening quote may have lost its partner to a cut. */
export const VALUE = String.raw`(?<secret>${['"', "'", '\\x60'].map(inQuotes).join('|')}|["'\x60]?${UNQUOTED})`;

export function isQuoted(value: string): boolean {
  return /^["'`]/.test(value);
}

export function unquote(value: string): string {
  return value.replace(/^["'`]|["'`]$/g, '');
}

const VARIABLE =
  /^(?:\$(?:[{(]|[A-Z_][A-Z_\d]*$|[a-z_][A-Za-z_:]*$|\d$)|%\w+%$|%[s(]|[#]?\{|<[\w -]+(?:>|$)|\\\$)/;
const BLANKED =
  /^\[(?:masked|redacted|filtered|hidden)|^[^a-z\d\u00c0-\u1fff\u3040-\ud7ff]*$|^[\w-]{0,12}(?:x{4,}|\*{3,}|\.{3})$|^x{3}$/i;
const PLACEHOLDER =
  /^(?:your|insert|enter)[-_ ][a-z_ -]+$|^[a-z_-]+[-_]here$|^(?:redacted|placeholder|todo)$/i;
const LOCATION = /^(?:[a-z]{2,10}:\/\/|arn:|~\/|\.{1,2}\/|[A-Za-z]:\\|\/[a-z._-]{2,20}(?:\/[\w.-]+)*\/?$)/;
const ENVIRONMENT = /^(?:process\.env|import\.meta|os\.(?:environ|getenv)|(?:env|secrets|var)\.)/;

/** True for what stands in a secret's place: a variable, a placeholder, or the place where it is kept. */
export function isStandIn(value: string): boolean {
  if (LOCATION.test(value)) return !looksRandom(value) || value.includes('://');
  return [VARIABLE, BLANKED, PLACEHOLDER, ENVIRONMENT].some((pattern) => pattern.test(value));
}

const CALL_OR_INDEX =
  /^[!&*(]?[A-Za-z_$][\w$.?:>-]*(?:[([](?:$|[)\]{]|[&*]?[A-Za-z_.]+(?:$|[,()[\]]))|<[A-Za-z]+$)/;
const NAMED_CALL = /^[a-z]{2,}(?:[A-Z][a-z]{2,}|[._][a-z]{2,})+\(/;
const MEMBER = /^[!&*]?[A-Za-z_$]+(?:(?:[?!]?\.|::|->)[A-Za-z_]+)+!?$/;

export function isCall(value: string): boolean {
  return CALL_OR_INDEX.test(value) || NAMED_CALL.test(value);
}

export function isExpression(value: string): boolean {
  return isCall(value) || (MEMBER.test(value) && !looksRandom(value));
}

const STANDARD =
  oneOf(String.raw`sha-?\d{1,3} md5 aes-?\d{3} rsa-?\d{4} [hre]s\d{3} argon2(?:id|i|d)? pbkdf2 pkcs#?\d+
  (?:ed|x|curve)25519 secp\d{3}[kr]1 p-?\d{3} x?chacha20 poly1305 base-?(?:32|58|64)(?:url)? utf-?\d+ oauth-?2 x\.?509
  u?int\d+ float\d+ bytes32 bip-?\d+ erc-?\d+ rfc-?\d+ fido2 web3 auth0 1password i18n k8s ec2 e2e 2fa ipv[46] v\d{1,3}\b`);
const QUANTITY = String.raw`\d+\+?-?${oneOf('bits? bytes? char(?:acter)?s? digits? [kmg]b? m?s secs? mins? minutes? h hours? d days? x % st nd rd th')}`;
const TERM = new RegExp(`(?:^|[^a-z\\d])${STANDARD}(?:[^\\d]|$)|^[~<>=]*${QUANTITY}(?:[-/]|$)`, 'i');
const VERSION_OR_DATE = /^[~^v#]?\d+(?:[.,:/-]\d+)+(?:[-+T][\w.:]{1,14})?$|^#\d+$/;
const TICKET = /^[A-Z]{2,10}-\d{1,5}$/;
const FILE_OR_ADDRESS = /^[\w@./-]+\.[a-z]{2,5}(?::\d+(?:[-:]\d+)?)?$|^@?[a-z._-]+(?:\/[\w.-]+)+$/;
const CONSTANT = /^[A-Z]+\d?(?:_[A-Z]+\d?)+$/;

// Words of the trade mix letters, digits and marks as passwords do.
function isTechnical(value: string): boolean {
  if (value.length >= 20 && looksMixed(value)) return false;
  if (value.length < 32 && letterDigitTurns(value) < 5 && TERM.test(value)) return true;
  return (
    isExpression(value) ||
    [VERSION_OR_DATE, TICKET, FILE_OR_ADDRESS, CONSTANT].some((each) => each.test(value))
  );
}

/** True for what a person might choose as a password, and nobody would write as a word. */
export function looksChosen(value: string): boolean {
  if (value.length < 5 || /\s/.test(value) || isTechnical(value)) return false;
  return /\d|\w[!@#$%^&*+]+\w|[a-z][@#$%^&]|[a-z][A-Z].{0,30}!/.test(value) || looksMixed(value);
}

// Longer than any word, and with nothing to tell the words of a name apart.
const UNBROKEN = /^(?:[a-z\d]{20,}|[A-Z\d]{20,}|(?=.*\d{3})[A-Za-z\d]{16,})$/;

/** True for what a machine might make as a key, given at least `length` characters. */
export function looksGenerated(value: string, length: number): boolean {
  if (value.length < length || /[^\w.~+/=:|!*$%#@^&-]/.test(value) || isTechnical(value)) return false;
  if (/^(?:0x)?[\da-f-]+$/i.test(value)) return letterDigitTurns(value) > 0;
  return looksMixed(value) || (letterDigitTurns(value) > 1 && looksRandom(value)) || UNBROKEN.test(value);
}

/** Random, and in both cases: unlike commit ids, UUIDs and hashes in hex. */
export function looksMixed(value: string): boolean {
  if (/^(?:0x)?[\da-f]+$/i.test(value)) return false;
  const rarerCase = Math.min(count(value, /[a-z]/g), count(value, /[A-Z]/g));
  return rarerCase >= Math.max(3, value.length / 8) && looksRandom(value);
}

const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const SHORT_WORD =
  /^(?:[Ii][dnsf]|[Bb]y|[Tt]o|[Oo][fnr]|[Aa][st]|Up|Db|src|[Hh]t(?:ml|tps?)|HT(?:ML|TPS?)|XML|API|URL)$/;

/** Names and paths are long and mixed too, but most of their letters make up words. */
export function looksRandom(value: string): boolean {
  if (letterDigitTurns(value) >= Math.max(5, value.length / 5)) return true;
  const pieces = value.match(PIECES) ?? [];
  return pieces.filter(isWordLike).join('').length < 0.6 * pieces.join('').length;
}

function isWordLike(piece: string): boolean {
  if (piece.length < 3 || /^[A-Z]{3}$/.test(piece)) return SHORT_WORD.test(piece);
  return (
    SHORT_WORD.test(piece) ||
    (/[aeiouy]/i.test(piece) && !/[^aeiouy]{5}|q[^ul]|[jv][^aeiou]|[^aeiouny][xz]/i.test(piece))
  );
}

function letterDigitTurns(value: string): number {
  return count(value, /[a-z](?=\d)|\d(?=[a-z])/gi);
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
