// Secrets that are known by their place in a URL, a header, a command or a phrase.
import { anyCaseRule, onCue, oneOf, type Rule, rule } from './rule.ts';
import { isStandIn, looksChosen, looksGenerated, unquote, VALUE } from './values.ts';

const isGiven = (value: string) => !isStandIn(unquote(value));
const isChosen = (value: string) => isGiven(value) && looksChosen(unquote(value));
const isGenerated = (value: string) => isGiven(value) && looksGenerated(unquote(value), 16);

const PORT = String.raw`\d{1,5}[/?]`;
const WEBHOOK =
  oneOf(String.raw`hooks\.slack\.com\/[a-z]{1,12} discord(?:app)?\.com\/api\/webhooks hooks\.zapier\.com\/hooks
  webhook\.office\.com\/webhookb2 ifttt\.com\/trigger infura\.io\/v3 hc-ping\.com`);

const URLS = [
  rule(String.raw`:\/\/[^\s/:]{0,100}:(?!${PORT})(?<secret>[^\s"]{1,200})(?=@)`, isGiven),
  rule(String.raw`:\/\/(?<secret>[\w-]{20,300})(?=@|:[^\s@]{0,20}@)`, isGenerated),
  // Go's and Oracle's connection strings.
  rule(String.raw`:(?<=\w:)(?<secret>[^\s:]{1,100})(?=@(?:tcp|unix)\()`, isGiven),
  rule(String.raw`(?:jdbc:oracle:\w{1,8}:|sqlplus )\w{1,30}\/(?<secret>[^\s@]{1,100})(?=@)`, isGiven),
  rule(String.raw`${WEBHOOK}\/(?<secret>[\w/@-]{12,})`),
  anyCaseRule(String.raw`\/(?:web)?hooks?\/(?<secret>[\w-]{20,})`, isGenerated),
  anyCaseRule(
    String.raw`[?&](?:[\w-]{0,20}signature|code|session|ticket|jwt|appid)=(?<secret>[\w%+/=.~-]+)`,
    isGenerated,
  ),
];

const SCHEME = String.raw`authorization["']?\]? ?[:=,] ?["'\x60]?(?:basic|bearer|token|api-?key|key|bot|ssws|ntlm|negotiate)`;
const HEADER_VALUE = String.raw`(?<secret>[\w.~+/=:|-]*[\w=])`;
const hasSessionValue = (cookies: string) => cookies.split(/[=; ]/).some((part) => looksGenerated(part, 8));

const HEADERS = [
  anyCaseRule(
    `${SCHEME} {1,3}${HEADER_VALUE}`,
    (value) => value.length >= 8 && isGiven(value) && !/^(?:[a-z]{1,15}|[A-Z_]+)$/.test(value),
  ),
  anyCaseRule(
    String.raw`\bbearer\s{1,3}${HEADER_VALUE}`,
    (value) => looksGenerated(value, 8) || /^[a-z]{20,}$/.test(value),
  ),
  anyCaseRule(
    String.raw`(?:cookie["']?[:= ]|\s-b) {0,3}["']?[\w.-]{1,60}=(?<secret>[^\s"';]+(?:; ?[\w.-]{1,60}=[^\s"';]+)*)`,
    hasSessionValue,
  ),
];

// Up to the end of the command, over lines that a backslash joins.
const ARGUMENTS = String.raw`(?:[^\n|;&]|(?<=\\)\n){0,300}?\s`;
const afterFlag = (programs: string, flag: string) =>
  onCue(oneOf(programs), [
    rule(String.raw`\b${oneOf(programs)}(?=\s)${ARGUMENTS}${flag}(?!-)${VALUE}`, isGiven),
  ]);
const USER = String.raw`(?:-[uU]|--user|--proxy-user|--auth)[ =]?["']?[\w.@\\/-]{0,100}`;

const COMMANDS = [
  afterFlag('curl https? smbclient', `${USER}[:%]`),
  rule(String.raw`\s${USER}:${VALUE}`, (value) => isChosen(value) && !/^\d+$/.test(value)),
  // With a space, MySQL's client takes the next word for a database.
  afterFlag(String.raw`mysql\w{0,5} mariadb 7z`, '-p'),
  rule(String.raw`\bmysql\w{0,5}${ARGUMENTS}-p ${VALUE}`, isChosen),
  rule(String.raw`\bsshpass -p ?${VALUE}`, isGiven),
  afterFlag(String.raw`(?:docker|podman|az|oc|registry|cf)\x20login mongo(?:sh|dump|restore)?`, '-p '),
  afterFlag('redis-cli', '-a '),
  afterFlag('ssh-keygen', '-[NP] '),
  afterFlag('sqlcmd bcp (?:un)?zip mosquitto_[ps]ub', '-P '),
  afterFlag('ldap[a-z]{3,6}', '-w '),
  afterFlag('openssl', '(?:pass:|-k )'),
  afterFlag(String.raw`gh\x20secret\x20set`, '(?:-b|--body) '),
  rule(String.raw`\bhtpasswd -[a-zA-Z]{0,4}b[a-zA-Z]{0,4} (?:\S{1,100} ){1,2}${VALUE}`, isGiven),
  rule(
    String.raw`\becho (?:-n )?(?<secret>[^\s|]{1,200}) ?\| ?(?:sudo -S|chpasswd|[^\n|]{0,100}--(?:password-stdin|with-token))`,
    isGiven,
  ),
  anyCaseRule(String.raw`\bidentified (?:with \w{1,30} )?by (?=["'])${VALUE}`, isGiven),
  anyCaseRule(String.raw`\b(?:with|encrypted|login) password (?=["'])${VALUE}`, isGiven),
];

const WORD = String.raw`[^\s]{1,100}`;
const SIGN_IN = oneOf(String.raw`log\x20?in sign\x20?in creds credentials? user(?:name)?\/pass(?:word)?`);
const SECRET_NOUN = String.raw`(?:the|my|your|our|a) (?:\w{1,15} ){0,2}`;
const WORD_BEFORE = String.raw`(?<=(?<secret>[^\s]{5,200}) (?:as|is|for) )`;

// In these phrases even a plain word counts, if it ends the clause and does not describe a password.
const PAIRED_WITH_USER = String.raw`\buser(?:name)?(?:(?::| is) ?${WORD}| (?:admin|root),?)\s{1,3}(?:and |\/ )?(?:the )?(?:password|pass|pw)(?::| is)? `;
const SIGNS_IN_WITH = String.raw`\b(?:log ?in|sign ?in|ssh|connect)(?: ${WORD}){0,4} (?:with|using) (?:the )?password `;
const OWN_PASSWORD_IS = String.raw`\b(?:my|admin|root|sudo|wi-?fi) password is `;
const LAST_WORD = String.raw`(?<secret>[a-z][a-z-]{4,40}[a-z])(?=[.,!]?(?:\n|$)|[.,] | (?:and|then|please) )`;
const COMMON_WORD = new RegExp(
  `${oneOf(`ed ing ly ble ive less ion ent ous ect ure ault string optional instead alone invalid strong simple random
    unknown unique longer shorter text hash works fails support manager policy reset recovery prompt fields? fallback`)}$`,
  'i',
);

const PHRASES = [
  // .netrc and .pgpass
  rule(String.raw`\b(?:machine ${WORD}|default)\s{1,20}login ${WORD}\s{1,20}password ${VALUE}`, isGiven),
  rule(String.raw`\bmachine [\w-]{1,60}\.${WORD}\s{1,20}password ${VALUE}`, isGiven),
  rule(
    String.raw`(?<=^|\s)[\w.*-]{1,100}:(?:\d{4,5}|\*):[a-z_*][\w*-]{0,60}:[a-z_][\w-]{0,60}:${VALUE}`,
    isGiven,
  ),
  // "log in as admin / hunter2", "creds: me:hunter2"
  anyCaseRule(
    String.raw`\b${SIGN_IN}(?: (?:is|are|with|as|using))?:? \x60?[\w.@+-]{2,60}\x60?(?: ?\/ ?|:| and (?!password))${VALUE}`,
    (value) => isChosen(value) && /^\D/.test(value),
  ),
  rule(String.raw`(?:\badmin|\broot|@[\w.-]{1,60}\.[a-z]{2,6}) \/ ${VALUE}`, isChosen),
  anyCaseRule(
    String.raw`(?:auth|login|credentials?) ?=? ?\(["'][^"'\n]{1,100}["'], ?(?=["'])${VALUE}`,
    isGiven,
  ),
  anyCaseRule(String.raw`\buser(?:name)?:? ${WORD},? (?:and )?pass:? ${VALUE}`, isChosen),
  anyCaseRule(
    `(?:${PAIRED_WITH_USER}|${SIGNS_IN_WITH}|${OWN_PASSWORD_IS})${LAST_WORD}`,
    (word) => !COMMON_WORD.test(word),
  ),
  anyCaseRule(
    String.raw`passphrase: (?<secret>[a-z]{3,12}(?: [a-z]{3,12}){3,11})(?=\n|$)`,
    (words) => !/\b(?:the|and|for|not)\b/i.test(words),
  ),
  anyCaseRule(String.raw`app password(?::| is)? (?<secret>[a-z]{4}(?: [a-z]{4}){3})\b`),
  // "use hunter2 as the password"
  anyCaseRule(String.raw` (?:as|is|for) ${WORD_BEFORE}${SECRET_NOUN}password\b(?! [a-z]{4})`, isChosen),
  anyCaseRule(
    String.raw` (?:as|is) ${WORD_BEFORE}${SECRET_NOUN}(?:token|secret|api key)\b(?! [a-z]{4})`,
    isGenerated,
  ),
];

export const PLACES: Rule[] = [...URLS, ...HEADERS, ...COMMANDS, ...PHRASES];
