export function print(...lines: string[]): void {
  // A reader such as `head` may leave before the end.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => process.exit());
  process.stdout.write(`${lines.join('\n')}\n`);
}
