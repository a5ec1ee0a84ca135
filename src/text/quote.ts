/** One word for sh. */
export function shellQuote(word: string): string {
  return /^[\w/.:@-]+$/.test(word) ? word : singleQuote(word);
}

export function singleQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** One word for tmux's command parser. */
export function tmuxQuote(word: string): string {
  if (/^[\w@/.-]+$/.test(word)) return word;
  return `"${word.replace(/^~|["\\$]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

/** Text that must come through one expansion of a tmux format unchanged. */
export function formatQuote(text: string): string {
  // tmux leaves a run of hashes alone when a bracket follows it.
  return text.replace(/#+(?![#[])/g, '$&$&');
}

/** The same for a format that tmux also gives to strftime. */
export function clockFormatQuote(text: string): string {
  return formatQuote(text).replaceAll('%', '%%');
}
