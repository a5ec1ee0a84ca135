/** Whether a version such as `3.3a` or `next-3.6` is at least `major.minor`. Builds without a number are new. */
export function isAtLeast(version: string, major: number, minor: number): boolean {
  const [, hasMajor, hasMinor] = version.match(/(\d+)\.(\d+)/) ?? [];
  return !hasMajor || Number(hasMajor) > major || (Number(hasMajor) === major && Number(hasMinor) >= minor);
}
