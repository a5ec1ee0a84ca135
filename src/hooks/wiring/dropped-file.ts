import { type AppLocation, hasEntry } from './entry.ts';
import type { TextFile } from './wiring.ts';

/** A file that is all paneline's, in a folder from which the agent loads whatever it finds. */
export function droppedFile(file: string, content: (app: AppLocation) => string): TextFile {
  return {
    file,
    wire(text, app) {
      if (text !== '' && !hasEntry(text)) throw new Error("a file that is not paneline's has this name");
      return content(app);
    },
    unwire: (text) => (hasEntry(text) ? null : text),
  };
}

/** JavaScript that gives the default export of an agent's plugin, or undefined once paneline is gone. */
export function importOfPlugin(agent: string, { path, withinHome }: AppLocation): string {
  const file = JSON.stringify(`${withinHome ?? path}/dist/${agent}-plugin.js`);
  return `(await import(${withinHome ? 'process.env.HOME + ' : ''}${file}).catch(() => ({}))).default`;
}
