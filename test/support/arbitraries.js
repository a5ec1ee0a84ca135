import fc from 'fast-check';

export const SEED = 20270102;

const TRAPS = [
  '#',
  '##',
  '#[',
  '#[fg=red]',
  '#{pane_id}',
  '#(touch hacked)',
  '#S',
  '%H',
  '%',
  '%%',
  ',',
  '}',
  '{',
  ';',
  '\\',
  '"',
  "'",
  '$HOME',
  '~',
  '-',
  ':',
  '/',
  '0',
  '__ROOM__',
  '日本語',
  'é',
  '🔥',
  'word',
  'x',
];

/** One line of words made of everything that tmux or a shell gives a meaning. */
export const trickyLine = (maxWords) =>
  fc
    .array(fc.array(fc.constantFrom(...TRAPS), { minLength: 1, maxLength: 2 }), {
      minLength: 1,
      maxLength: maxWords,
      size: 'max',
    })
    .map((words) => words.map((pieces) => pieces.join('')).join(' '));

/** Cuts a buffer at arbitrary places. */
export function splitAt(bytes, cuts) {
  const places = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return places.slice(1).map((end, index) => bytes.subarray(places[index], end));
}
