import { homedir } from 'node:os';
import { join } from 'node:path';

/** The fields of an adapter whose config folder is the one that a variable names, or else `inHome`. */
export function configFolder(configVariable: string, inHome: string) {
  return {
    configVariable,
    configDir: (variables = process.env): string =>
      variables[configVariable] || join(variables.HOME || homedir(), inHome),
  };
}
