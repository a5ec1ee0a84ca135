const CHECK_MS = 100;

/** Calls back whenever `stampOf` gives another value. */
export function follow(stampOf: () => string | undefined, onChange: () => void): void {
  process.stdout.on('error', () => process.exit());
  let stamp: string | undefined;
  setInterval(() => {
    const next = stampOf();
    if (next !== stamp) onChange();
    stamp = next;
  }, CHECK_MS);
}
