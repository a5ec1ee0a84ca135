// Secrets that are known by the name or the words before them.
import {
  isFartherOn,
  isField,
  isFlagValue,
  isNearby,
  isNeverSecret,
  isSaid,
  isSetting,
  type Label,
} from './labelled-values.ts';
import { anyCaseRule, type Groups, onCue, oneOf, type Rule } from './rule.ts';
import { isExpression, isQuoted, unquote, VALUE } from './values.ts';

const PASSWORD =
  oneOf(String.raw`pass[_-]?(?:word|wd|phrase|code) pwd (?:require|store|key|db|ssh|admin|root|user|smtp|mail)pass
  (?<![a-z])(?:pw|psk) (?<=[a-z]_)(?:pass|pin) passwort kennwort mot\sde\spasse contraseña senha wachtwoord hasło пароль паролем
  密码 密碼 口令 パスワード 비밀번호`);
// Tests pass and versions are pinned, so these count for less.
const SHORT_PASSWORD = String.raw`(?<![a-z_]|\w-|(?:tests|checks|all) )(?:pass|pin(?: code)?(?=\W{1,3}(?:is )?\d{4,8}\b))`;
const KEY_KIND = oneOf(
  'api access private account secret licen[sc]e encryption signing master auth app subscription',
);
const TOKEN = oneOf(
  String.raw`secret token credentials? creds ${KEY_KIND}[_\x20-]?key токен 密钥 密鑰 秘钥 令牌 トークン 토큰`,
);
// These have everyday meanings too.
const HINT = oneOf(`keys? tokens secrets auth(?:orization)? (?<![a-z])(?:pat|sig|sid) sess(?:ion)?id hmac salt
  schlüssel clé clave chave ключ キー 키`);
const SUFFIX = String.raw`(?<suffix>\d{1,3}\b|prod|dev|test|value|base|hex|(?:[_-][a-z\d]{1,15}){1,3})?`;
const LABEL = `(?:(?<password>${PASSWORD})|(?<short>${SHORT_PASSWORD})|(?<token>${TOKEN})|${HINT})${SUFFIX}(?!(?<=[a-z])[a-z])`;
// Looked for after the label, since a pattern that starts with a wildcard is tried at every character.
const NAME = String.raw`${LABEL}(?<=(?<name>(?:[a-z]{1,15}\x20)?[\w-]{0,40}[^\s]))`;

const SPACE = String.raw`[ \t]{0,40}`;
const NAME_END = String.raw`["'\x60*_\]]{0,3}`;
const TYPE = `(?:: ?&?str(?:ing)?)?`;
const NEXT_LINE = String.raw`(?:[|>]-?)?(?:\r?\n){1,2}${SPACE}(?:\x60{3}\w{0,10}\r?\n)?`;
const EQUALS = `${TYPE}${SPACE}(?::=|=>|=(?![=>]))`;
const VALUE_FIELD = String.raw`["']?[\s,]{1,40}["']?value["']? ?[:=] ?|>\s{0,40}<(?:value|string)>`;
const TAG_END = String.raw`(?: [\w:]{1,20}="[^"\n]{0,80}")?>\s{0,40}(?:<!\[CDATA\[)?(?=[^\s<]{1,200}\s{0,40}<\/)`;
const ENDS_LINE = String.raw`(?=(?<endsLine>[ \t]{0,40}(?:[\r\n#]|$))|)`;

const IS = oneOf(`is was are ist est es é это to as be`);
const IS_UNSPACED = oneOf('就是 是 为 為 は が 는 은 を');
const ADVERB = oneOf('now still just currently set changed reset should will');
const SAYS = String.raw`(?:(?: ${ADVERB}){0,2} ${IS}(?: ${ADVERB})?(?: to)?:?|'s)\s{1,8}| ?${IS_UNSPACED}:? ?`;
const PREPOSITION = oneOf('for of on to from i we you that für pour para de для');
const ASIDE = String.raw`(?: ${PREPOSITION}(?: [\w@'./:-]{0,40}[\w']){1,5}?| \([^)\n]{1,30}\)| ${oneOf('instead here below again please')})`;

const ABOUT_A_SECRET = new RegExp(
  `[_-]${oneOf(`id ids name names type url uri endpoint path file dir env var field header prefix length len size count limit
    ttl expiry expires timeout at days policy reset hash regex pattern label error enabled required version arn ref stdin`)}$`,
  'i',
);
const PLAIN_KEY = oneOf(
  'cache primary foreign sort partition idempotency public pub host gpg object lookup unique dedup',
);
const PLAIN_TOKEN = oneOf('page next cancel(?:lation)? design unexpected');
const NOT_A_SECRET = new RegExp(`(?:${PLAIN_KEY}[_ -]?key|${PLAIN_TOKEN}[_ -]?token)s?$`, 'i');

function kindOf({ password, short, token, name = '' }: Groups): Label['kind'] {
  if (password) return 'password';
  if (short) return 'shortPassword';
  if (token) return 'token';
  return /(?:\b|_)KEY$/.test(name) ? 'keyConstant' : 'hint';
}

function labelled(separator: string, judge: (value: string, label: Label) => boolean): Rule {
  return anyCaseRule(`${NAME}(?:${separator})${VALUE}${ENDS_LINE}`, (written, groups) => {
    const { name = '', suffix = '', endsLine } = groups;
    const value = unquote(written);
    if (NOT_A_SECRET.test(name) || ABOUT_A_SECRET.test(suffix)) return false;
    if (isNeverSecret(value) || (written.startsWith('`') && isExpression(value))) return false;
    return judge(value, {
      kind: kindOf(groups),
      capitals: /[A-Z]{3}[\d_]*$/.test(name),
      quoted: isQuoted(written),
      endsLine: endsLine !== undefined,
    });
  });
}

const SETTING = `${NAME_END}=(?![=>])|${VALUE_FIELD}|${TAG_END}`;
const AFTER_FLAG = String.raw`(?<=(?:\s|^)--[\w-]{1,40}|\bENV \w{1,40}|requirepass|storepass|keypass) (?!-)`;
const FIELD = String.raw`${NAME_END}(?:${EQUALS}|${SPACE}:(?!:))${SPACE}(?:\[(?=["']))?`;
const AFTER_ASIDE = String.raw`${ASIDE}(?:${SAYS}|:\s{1,8})`;
const ON_NEXT_LINE = `${ASIDE}?:${SPACE}${NEXT_LINE}`;
const AFTER_MARK = `${SPACE}(?:[|(–—→]|->|- )${SPACE}|(?<=["']), ?(?=["'])`;
const AFTER_UNSPACED_SCRIPT = String.raw`(?<=[\u3040-\ud7ff])(?![:=])`;

export const LABELS = onCue(LABEL, [
  labelled(SETTING, isSetting),
  labelled(AFTER_FLAG, isFlagValue),
  labelled(FIELD, isField),
  labelled(`${NAME_END}(?:${SAYS})`, isSaid),
  labelled(`${NAME_END}(?:${AFTER_ASIDE}|${ON_NEXT_LINE})`, isFartherOn),
  labelled(String.raw`${NAME_END}(?:${AFTER_MARK}|[ \t]{1,40})|${AFTER_UNSPACED_SCRIPT}`, isNearby),
]);
