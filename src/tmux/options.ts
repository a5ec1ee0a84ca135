import { type Format, variable } from './format.ts';

/** The name of a tmux option that is paneline's own business. */
export const own = (name: string): string => `@_paneline_${name}`;
export const ownValue = (name: string): Format => variable(own(name));

/** The name of a format fragment that users may put in their own formats. */
export const fragment = (name: string): string => `@paneline_${name}`;

/** The service sets this, and sh/serve unsets it while the service is down. */
export const SERVICE_RUNS = ownValue('live');
