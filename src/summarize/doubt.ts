import { basename } from 'node:path';

/** Thrown while a back end is chosen, when a call is not sure to use the agent's own account and endpoint. */
export class Doubt extends Error {
  readonly fix: string;

  /** Both texts are stored and shown, so they name variables, flags and files, and never a value. */
  constructor(reason: string, fix: string) {
    super(reason);
    this.fix = fix;
  }
}

export async function orDoubt<Result>(choose: () => Result | Promise<Result>): Promise<Result | Doubt> {
  try {
    return await choose();
  } catch (error) {
    if (error instanceof Doubt) return error;
    throw error;
  }
}

/** The way out that every doubt has. */
export const CHOOSE_API =
  'set summary.backend = "api", which uses the ANTHROPIC_API_KEY in the agent\'s environment';

export function commandLineDoubt(flag: string): Doubt {
  return new Doubt(
    `${flag} on its command line can choose another account or endpoint`,
    `make that choice in the agent's user config instead, or ${CHOOSE_API}`,
  );
}

export function configDoubt(key: string, source: string): Doubt {
  return new Doubt(
    `${key} in ${source} can choose an account or endpoint that a one-shot would not use`,
    `move it to the agent's user config, or ${CHOOSE_API}`,
  );
}

export function pluginDoubt(plugin: string): Doubt {
  return new Doubt(
    `the plugin ${basename(plugin)} may choose its account or endpoint, and a one-shot loads no plugins`,
    `remove the plugin, or ${CHOOSE_API}`,
  );
}

/** For a plugin whose code cannot be read. */
export function soundsLikeLogin(plugin: string): boolean {
  return /auth(?!or)|login|account|provider|proxy|gateway|router|litellm/i.test(basename(plugin));
}
