// Secrets that are known by their own shape.
import { type Groups, oneOf, type Rule, rule } from './rule.ts';
import { looksGenerated, looksMixed } from './values.ts';

const BASE64 = String.raw`[A-Za-z\d+/]`;
const WORD_START = String.raw`(?<![A-Za-z\d])`;

const keyLine = (edge: string) => `-{4,5} ?${edge} [A-Z\\d ]{0,30}PRIVATE KEY(?: BLOCK)?(?: ?-{4,5})?`;
// A sentence may name the first line of a key. A key's body, or a header, follows the real one.
const BODY_FOLLOWS = String.raw`(?=[\s\S]{0,200}?(?:${BASE64}{20}|-{4} ?END )|\s{0,40}\S{0,20}\s{0,40}$)`;
const BODY_BEFORE = String.raw`(?:${BASE64}{16,}\s{1,40})*[A-Za-z\d+/=]+\s{0,40}`;

const PRIVATE_KEYS = [
  rule(String.raw`${keyLine('BEGIN')}${BODY_FOLLOWS}[\s\S]*?(?:${keyLine('END')}|$)`),
  // A key that has lost its first line, or both its first and its last.
  rule(`${keyLine('END')}(?<=(?<secret>${BODY_BEFORE}${keyLine('END')}))`, (key) => !/^[a-z]+\s+-/.test(key)),
  rule(
    String.raw`(?<!${BASE64})${BASE64}{60,80}(?:\r?\n[ \t]{0,20}${BASE64}{60,80})+(?:\r?\n[ \t]{0,20}${BASE64}{2,60}={0,2}(?=\r?\n|$))?`,
    looksMixed,
  ),
];

// These are certain enough to count inside a word, and when a cut has left only their start.
const CERTAIN_PREFIX = oneOf(String.raw`gh[pousr]_ github_pat_ glpat- sk-ant- sk-proj- xox[a-z]- AIza GOCSPX-
  (?<!ta|di|ri|ma|de|la)sk-(?=[A-Za-z\d]{24}) whsec_ [sr]k_live_ [sr]k_test_ AGE-SECRET-KEY-`);
const LIKELY_PREFIX =
  oneOf(String.raw`[sr]k[-_] gsk_ npm_ pypi- hf_ xapp- key- do[opr]_v1_ dp\.[a-z]{2}\. hv[sbr]\.
  ya29\. 1\/\/0 SG\. dapi PMAK- NRAK-`);
const KEY_BODY = String.raw`[\w-]+(?:\.[\w-]{12,})*`;

const KNOWN_FORMATS = [
  rule(`${CERTAIN_PREFIX}(?<body>${KEY_BODY})`, (_, { body = '' }) =>
    /^(?=.{8}).*[A-Z\d]|[a-z]{24}/.test(body.slice(0, 200)),
  ),
  rule(`${WORD_START}${LIKELY_PREFIX}(?<body>${KEY_BODY})`, isKeyBody),
  rule(String.raw`(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Z\d])`),
  // A JSON web token, whole or cut.
  rule(String.raw`eyJ[\w-]{8,}(?:\.[\w-]+){0,4}`, (token) => token.includes('.')),
  // Discord's and Telegram's bots, Twilio, Mailchimp and Airtable.
  rule(String.raw`${WORD_START}[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}`, looksMixed),
  rule(String.raw`(?<!\d)\d{8,10}:AA[\w-]{30,}`),
  rule(String.raw`${WORD_START}(?:SK[\da-f]{32}|[\da-f]{32}-us\d{1,2}|pat[A-Za-z\d]{14}\.[\da-f]{64})\b`),
  // Microsoft's client secrets.
  rule(String.raw`${WORD_START}[\w~.]{3}\dQ~[\w~.-]{31,34}`),
];

function isKeyBody(_: string, { body = '' }: Groups): boolean {
  return looksGenerated(body, 16) || /[A-Za-z\d]{24}/.test(body);
}

// Objects are named in the same way as keys, and their names open nothing.
const OBJECT_PREFIX = new RegExp(
  `^${oneOf(String.raw`msg req resp toolu srvtoolu call chatcmpl cmpl run step thread asst file batch rs fc org proj user
    usr team acct cus pi pm ch cs in si re sub seti price prod evt txn order ses session dpl prj job task trace span
    commit rev sha\d* md5 hash build cache tmp temp test backup snapshot image chunk index main id`)}[_-]`,
  'i',
);
const CONTENT_ADDRESS = /^(?:Qm\w{44}|12D3Koo\w{45})$/;
const PREFIXED = /^(?<prefix>[\w-]{0,40}?[_-])(?<body>[A-Za-z\d]{20,})/;
const HASH = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/;
const KEY_WORD = /(?:(?<!cache.?)key|tok(?:en)?|pat|api|secret|live)[_-]$/i;

function isRandomWord(word: string, { extension }: Groups): boolean {
  const { prefix = '', body = '' } = word.match(PREFIXED)?.groups ?? {};
  if (CONTENT_ADDRESS.test(word) || extension) return false;
  if (KEY_WORD.test(prefix) && looksGenerated(body, 20)) return true;
  if (OBJECT_PREFIX.test(word)) return body.length >= 40 && looksMixed(body);
  if (looksMixed(body) || (word.length >= 32 && looksMixed(word))) return true;
  // Builds, images and folders are named with a word and a hash.
  if (HASH.test(body)) return /^_?[a-z]{2,6}_(?:[a-z\d]{1,4}_)?$/.test(prefix);
  return prefix !== '' && /\d/.test(body) && looksGenerated(body, 30);
}

const PUBLIC_LABEL = oneOf(String.raw`(?:sha|SHA)\d{1,3}[-:=] h1: ssh-(?:rsa|ed25519)\s nistp\d{3}\s`);
const FILE_EXTENSION = String.raw`\.[a-z]{2,4}\b`;

const RANDOM_RUNS = [
  rule(String.raw`${WORD_START}[a-z]{1,6}\.[A-Za-z\d]{24,}(?![A-Za-z\d(-]|${FILE_EXTENSION})`, looksMixed),
  rule(
    String.raw`(?<digest>${PUBLIC_LABEL}[\w+/-]+)|(?<![\w-])[\w-]{23,}(?:(?=(?<extension>${FILE_EXTENSION}))|={0,2})`,
    (word, groups) => !groups.digest && isRandomWord(word, groups),
  ),
  rule(
    String.raw`(?<digest>${PUBLIC_LABEL}[\w+/-]+)|(?<!${BASE64})${BASE64}{40,}={0,2}`,
    (run, { digest }) =>
      !digest && /[+/]/.test(run) && !/\/[a-z]{4,}\//.test(run.slice(0, 24)) && looksMixed(run),
  ),
];

export const SHAPES: Rule[] = [...PRIVATE_KEYS, ...KNOWN_FORMATS, ...RANDOM_RUNS];
