export function print(...lines: string[]): void {
  // A reader such as `head` may leave before the end, which must not cut a command's work short.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => {});
  process.stdout.write(`${lines.join('\n')}\n`);
}
