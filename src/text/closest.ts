import { distance } from 'fastest-levenshtein';

/** The known word that `typed` is most likely a slip for. A wrong guess is worse than none, so it must be near. */
export function closest(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const allowed = word.length < 3 ? 0 : word.length < 6 ? 1 : 2;
  const [nearest] = known
    .filter((each) => slips(word, each) <= allowed)
    .sort((a, b) => slips(word, a) - slips(word, b));
  return nearest ?? known.find((each) => word.length >= 3 && each.startsWith(word));
}

export function didYouMean(guess: string | undefined): string {
  return guess === undefined ? '' : ` (did you mean ${guess}?)`;
}

// Two letters that have changed places are one slip of the fingers, though they are two edits.
function slips(typed: string, word: string): number {
  const letters = (text: string) => [...text].sort().join('');
  const edits = distance(typed, word);
  return edits === 2 && letters(typed) === letters(word) ? 1 : edits;
}
