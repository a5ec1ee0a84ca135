const MASK = '[masked]';

const SECRET_WORD =
  '(?:secret|token|passw(?:or)?d|passphrase|pwd|credential|(?:api|access|private|account)[_ -]?key|_key|_pass)s?';
// With a suffix, as in SECRET_KEY_BASE, and then whatever closes a quoted or emphasised name.
const SECRET_NAME = String.raw`${SECRET_WORD}(?:_\w{1,30})?[\\"'*\x60]{0,3}`;
const ASSIGNS = String.raw`(?:: ?str(?:ing)?)?[ \t]{0,8}(?::=|=>|=(?!=))[ \t]{0,8}`;
const LABELS = String.raw`(?::\*{0,2}\s{0,8}| is )`;
const VALUE = String.raw`(?:\\?"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"']{4,})`;

// Credentials known by their own shape.
const TOKENS = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  /\b(?:sk|rk|pk)[-_](?:ant|proj|live|test|or)[-_][\w-]{8,}|\bsk-[\w-]{20,}/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|whsec_|dop_v1_|xox[a-z]-|xapp-|AIza|ya29\.|GOCSPX-)(?=[\w-]{0,80}[A-Z\d]|[a-z]{30})[\w-]{10,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /\beyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/g,
  /hooks\.slack\.com\/services\/[\w/]+/g,
];

// Credentials known by what comes before them, which is kept.
const LABELLED = [
  /(:\/\/[^\s/:@]{0,100}:)(?!\d{1,5}\/)[^\s]{1,300}(?=@)/g,
  /(:\/\/)[\w-]{20,300}(?=@|:[^\s@]{0,20}@)/g,
  /(\b(?:bearer|authorization["']?:\s{0,3}(?:basic|token))\s{1,3})(?=[a-z]{0,19}[^a-z\s]|[a-z]{20})[\w.~+/=-]{8,}/gi,
  new RegExp(`(${SECRET_NAME}${ASSIGNS})${VALUE}`, 'gi'),
  // After a colon or "is", a plain word is more likely prose: "the token is expired".
  new RegExp(String.raw`(${SECRET_NAME}${LABELS})(?![a-z]{1,15}[.,;!?]?(?:\s|$)|\*)${VALUE}`, 'gi'),
  /(\bpassw(?:or)?d:[ \t]{0,8})[a-z]{4,}(?=[ \t]*$)/gim,
  new RegExp(String.raw`(--[\w-]{0,20}${SECRET_WORD} )${VALUE}`, 'gi'),
  /((?:\s-u|--user) ["']?[^\s:]{1,100}:)[^\s"']+/g,
  /(\b(?:mysql\w{0,5}|sshpass)\b[^\n]{0,100}?\s-p ?)[^\s-]\S*/g,
];

/** Replaces whatever looks like a credential. It goes by shape, so it cannot know every secret. */
export function mask(text: string): string {
  const withoutTokens = TOKENS.reduce((rest, pattern) => rest.replace(pattern, MASK), text);
  return LABELLED.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), withoutTokens).replace(
    /[A-Za-z\d+/]{40,}={0,2}/g,
    (run) => (looksRandom(run) ? MASK : run),
  );
}

// Paths, identifiers and commit ids are long too, but rarely swing between cases and digits this often.
function looksRandom(run: string): boolean {
  const swings = run.match(/[a-z][A-Z]|[A-Z]\d|\d[A-Z]/g)?.length ?? 0;
  return /[a-z]/.test(run) && /\d/.test(run) && swings >= run.length / 7;
}
