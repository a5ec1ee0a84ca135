// Tells output from typing, by two samples of a screen.

/** Whether the change between two samples is output, rather than nothing or typing. */
export function isOutput(before: string[], after: string[]): boolean {
  const rows = Array.from({ length: Math.max(before.length, after.length) }, (_, row) => row);
  const changed = rows.filter((row) => before[row] !== after[row]);
  const [row = 0] = changed;
  if (changed.length !== 1) return changed.length > 1;
  const [was, is] = [withoutFrame(before[row]), withoutFrame(after[row])];
  // Typing goes on in a row that has a prompt or earlier keys, and output fills an empty one.
  return was === '' ? is !== '' : !isEdit(was, is);
}

function withoutFrame(line = ''): string {
  return line.replace(/[ │┃]+$/, '');
}

// Typing only adds or removes at one place, where a spinner or a counter replaces.
function isEdit(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  let common = 0;
  while (common < short.length && short[common] === long[common]) common++;
  return long.endsWith(short.slice(common));
}
