/** A command's parsed flags and arguments. */
export interface Input {
  flags: Record<string, string | boolean | undefined>;
  args: string[];
}

/** A mistake in the command line, as opposed to a failure of the command. */
export class UsageError extends Error {}
