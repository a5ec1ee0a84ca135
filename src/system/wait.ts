import { setTimeout } from 'node:timers/promises';

/** The first truthy result of `check`, or undefined when the time is up. */
export async function waitFor<Result>(
  check: () => Result,
  milliseconds: number,
): Promise<Result | undefined> {
  const deadline = performance.now() + milliseconds;
  for (;;) {
    const result = check();
    if (result) return result;
    if (performance.now() > deadline) return undefined;
    await setTimeout(25);
  }
}
