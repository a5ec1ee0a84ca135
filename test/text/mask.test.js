import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanEvent } from '../../src/service/clean-event.ts';
import { buildPrompt } from '../../src/summarize/prompt.ts';
import { clean } from '../../src/text/clean.ts';
import { mask } from '../../src/text/mask.ts';
import { SEED } from '../support/arbitraries.js';

// Put together here, so that no scanner takes this file for a leak.
const digest = (seed, encoding) => createHash('sha512').update(`${seed}`).digest(encoding);
const hex = (length, seed = 1) => digest(seed, 'hex').slice(0, length);
const random = (length, seed = 1) => digest(seed, 'base64').replace(/\W/g, '').slice(0, length);
const filler = 'Zq8'.repeat(12);
const uuid = [8, 4, 4, 4, 12].map(hex).join('-');
const lines = (text) => text.trim().split('\n');

const PATHS = [
  mask,
  (text) => clean(text, 500),
  (text) => buildPrompt({ entries: [{ kind: 'user', text }], finished: true }),
  (text) => cleanEvent({ type: 'turnStarted', prompt: text }).prompt ?? '',
  (text) => cleanEvent({ type: 'replied', text }).text,
];

/** No path lets through any six characters in a row of the secret, put where the template has `§`. */
function expectHidden(template, secret) {
  const text = template.replaceAll('⏎', '\n').replace('§', () => secret);
  const parts = Array.from(secret.slice(5), (_, index) => secret.slice(index, index + 6));
  for (const path of PATHS) {
    const shown = path(text);
    expect(
      parts.filter((part) => shown.includes(part)),
      shown,
    ).toEqual([]);
  }
}

test.each([
  [`key sk-ant-api03-${filler} here`, 'key [masked] here'],
  [`ghp_${filler}`, '[masked]'],
  [`github_pat_11${filler}`, '[masked]'],
  [`AKIA${'Q7'.repeat(8)}`, '[masked]'],
  [`xoxb-12-${filler}`, '[masked]'],
  [`eyJ${filler}.eyJ${filler}.${filler}`, '[masked]'],
  [`-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- then`, '[masked] then'],
  ['postgres://app:hunter2@db/shop', 'postgres://app:[masked]@db/shop'],
  ['Authorization: Bearer abc123def456', 'Authorization: Bearer [masked]'],
  ['DB_PASSWORD=hunter2 npm start', 'DB_PASSWORD=[masked] npm start'],
  ['{"api_key": "two words"}', '{"api_key": [masked]}'],
  ['my password is hunter2!', 'my password is [masked]'],
  ['curl -u me:hunter2 x', 'curl -u me:[masked] x'],
  ['SECRET_KEY_BASE=9f8e7d6c', 'SECRET_KEY_BASE=[masked]'],
  ['**Password:** Tr0ub4dor3', '**Password:** [masked]'],
  ['**API key**: 9f8e7d6c', '**API key**: [masked]'],
  ['my API key:\n9f8e7d6c', 'my API key:\n[masked]'],
  ['postgres://app:aB3/x9Kq+z@db/x', 'postgres://app:[masked]@db/x'],
  [`https://${'9f8e'.repeat(10)}@git.example.com/a`, 'https://[masked]@git.example.com/a'],
  ['{\\"password\\": \\"hunter2\\"}', '{\\"password\\": [masked]}'],
  ["'password' => 'hunter2'", "'password' => [masked]"],
  ['const apiKey: string = "hunter2"', 'const apiKey: string = [masked]'],
  ['deploy --token abcd1234', 'deploy --token [masked]'],
])('masks %s', (text, masked) => {
  expect(mask(text)).toBe(masked);
});

test.each([
  ['\\x1b[32mTOKEN\\x1b[0m=abcd1234\\x1b[0m\\nPORT=80', '\\x1b[32mTOKEN\\x1b[0m=[masked]\\x1b[0m\\nPORT=80'],
  [`/v1?key=${hex(32)}&page=2`, '/v1?key=[masked]&page=2'],
  ['Server=db;Password=hunter2;Pooling=true', 'Server=db;Password=[masked];Pooling=true'],
  ['密码是hunter2，请登录', '密码是[masked]，请登录'],
  ['Log in with password hunter2, then pay.', 'Log in with password [masked], then pay.'],
])('keeps what stands around the secret in %s', (text, masked) => {
  expect(mask(text)).toBe(masked);
});

test.each(
  lines(String.raw`
log in with password § and look
the password for the staging db is §.
I changed the password to §
pw: §
Password - §
pass: §
user admin, pass §
log in as admin / §
creds: admin:§
use § as the password
the password is “§”
password: *§*
password:⏎§
| password | § |
パスワードは§です
数据库密码：§
密码§
비밀번호는 §입니다
пароль §
das Passwort ist §
PGPASSWORD=§ psql
  smtp_password: §
dbPassword = "§"
os.environ["DB_PASS"] = '§'
define('DB_PASSWORD', '§');
<password>§</password>
<add key="DbPassword" value="§"/>
- name: DB_PASSWORD⏎  value: §
{\"user\":\"me\",\n\"password\":\"§\"}
redis://:§@cache:6379
app:§@tcp(db:3306)/shop
machine example.com⏎  login me⏎  password §
db:5432:shop:app:§
curl -X POST \⏎  -u me:§ https://example.com
mysql -u root -p§ shop
docker login -u me -p § example.com
redis-cli -h cache -a §
echo § | sudo -S ls
CREATE USER app IDENTIFIED BY '§';
next=%2Flogin%3Fpassword%3D§
`),
)('hides a password in: %s', (template) => {
  for (const password of ['hunter2', 'Tr0ub4dor&3', 'S3cr3t!x', 'Winter2031!', 'p@ssW0rd$9'])
    expectHidden(template, password);
});

test.each(
  lines(`
password: §
DB_PASSWORD: §
JWT_SECRET=§
the password is "§"
deploy --password § now
machine example.com login me password §
user admin and password §
ENV DB_PASSWORD §
my password is §
log in with password §, then pay
`),
)('hides a plain word in: %s', (template) => expectHidden(template, 'swordfish'));

test.each(
  lines(String.raw`
the key is §
use key § for now
here is the token for staging: §
API key (prod): §
§ is my API key
API密钥是§。
https://example.com/v1?q=x&key=§
https://example.com/f?X-Amz-Signature=§&x=1
https://example.com/f?sv=1&sig=§
https://example.com/webhook/§
https://discord.com/api/webhooks/123456789012345678/§
X-Api-Key: §
Authorization: §
Authorization: Basic §
Cookie: theme=dark; _shop=§
aws configure set aws_secret_access_key §
\u001b[1mkey\u001b[0m: \u001b[32m§
^[[1mtoken^[[0m §
secret: |⏎  §
`),
)('hides a key in: %s', (template) => {
  for (const key of [hex(32), hex(40), hex(64), uuid, random(24)]) expectHidden(template, key);
});

test.each([
  '§',
  'ok\x1b[32m§\x1b[0m',
  '\x1b[38:5:208m§',
  '\x1b]8;;https://example.com/a b\x1b\\§\x1b]8;;\x1b\\',
  ...lines(String.raw`
\x1b[32m§
\033[1;32m§
\u001b[32m§
^[[0m§
[32m§[0m
"one\n§\n"
q=use%20§%20now
_§_
**§**
请用§登录
`),
])('hides a token in: %j', (template) => {
  const prefixed = ['gsk_', 'ghp_', 'xai-', 'acme_live_', 'zz_', 'zz.'].map((prefix) => prefix + random(28));
  for (const token of [...prefixed, `shpat_${hex(32)}`, `sk-${hex(32)}`, `AKIA${'Q7'.repeat(8)}`])
    expectHidden(template, token);
});

test('nothing invisible, at any place in a token, hides it from masking', () => {
  const token = `ghp_${random(36)}`;
  const unseen = fc.constantFrom('\u200b', '\u00ad', '\u2060', '\ufe0f', '\0', '\x07', '\x1b[1m', '\\x1b[1m');
  const isMasked = (insert, at) => {
    const text = `use ${token.slice(0, at)}${insert}${token.slice(at)} now`;
    for (const path of PATHS) expect(path(text)).toContain('use [masked] now');
  };
  fc.assert(fc.property(unseen, fc.integer({ min: 1, max: 39 }), isMasked), { seed: SEED });
});

test('hides a private key that has lost its first line, its last, or both', () => {
  const body = `${[1, 2, 3].map((seed) => digest(seed, 'base64').slice(0, 64)).join('\n')}\nabcd==`;
  const edge = (word) => `-----${word} PRIVATE KEY-----`;
  for (const key of [`${body}\n${edge('END')}`, `${edge('BEGIN')}\n${body}`, body]) {
    expect(mask(`See:\n${key}`)).toBe('See:\n[masked]');
  }
});

test.each([
  ...lines(String.raw`
the token is expired, so add bearer authentication
http://localhost:3000/@me and token == other
commit ${hex(40)} and ${hex(7)}
the token fix is in ${hex(40)}
session ${uuid}
cache key ${hex(32)}
idempotency_key: ${uuid}
image@sha256:${hex(64)} and app:main-${hex(40)}
"integrity": "sha512-${digest(1, 'base64')}"
toolu_01${random(22)} and req_${random(24)}
dist/assets/index-${random(24)}.js
src/components/billing/webhooks/RetryQueueHandler/index.ts
task-queue-worker-for-billing-webhooks and npm_config_cache
getUserByIdV2AndOrgIdOrNullFromHTTPCache and use_Base64EncodedStringParser2
sk-learn-compatible-estimator-wrapper
Add a password reset flow with password validation
The password is hashed with bcrypt, and the password is argon2id.
Make the password 12-character minimum, see password reset.ts:120
the key is AES-256-GCM and the token is base64url
The key is to retry. Key: keep it small
password: string;
Log in with password authentication. My password is incorrect.
password: z.string().min(8)
const token = await getToken();
const refreshToken = randomBytes(32).toString('hex');
Add headless auth - ${hex(9)}
const apiKey = process.env.API_KEY
connect(password=password, api_key=self.api_key)
API_KEY=$API_KEY and TOKEN=<your-token> and SECRET=your-secret-here
max_tokens=4096, TOKEN_TTL=3600, input tokens: 123456
PASSWORD_FILE=/run/secrets/db and PWD=/home/me/shop
{"password": "Password is required", "token_type": "refresh"}
fetch(url, { credentials: 'include' })
pass the --token flag, or --password-stdin
docker run -u 1000:1000 -p 8080:80 mysql
mysql -u root -p shop
jsonwebtoken 9.0.2, and token v2.1.0-beta.1
all tests pass: 1234 of them, so pin 18.2.0
printf '\x1b[32mok\x1b[0m\n' > C:\new\table
Authorization: Bearer $TOKEN
The file starts with -----BEGIN PRIVATE KEY----- and then has the body of the key.
请重置密码，然后更新令牌。
`),
])('leaves alone: %s', (text) => {
  expect(mask(text)).toBe(text);
});
