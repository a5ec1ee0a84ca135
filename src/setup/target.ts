/** One file of the user's, and how to put paneline into its text and take it out again. */
export interface Target {
  /** An agent's name, `tmux` or `alerts`. */
  name: string;
  path: string;
  /** latin1 carries any bytes through unchanged. */
  encoding: 'utf8' | 'latin1';
  /** Returns the same text when it is wired already. Throws when it cannot be parsed. */
  wire(text: string): string;
  /** `original` is the text before setup, which tells what setup created from what was there. Null deletes the file. */
  unwire(text: string, original: string): string | null;
}
