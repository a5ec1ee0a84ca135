// Every command that reads the snapshot pays for each schema that is built, so the common ones are built once.
import * as z from 'zod/mini';

export const text = z.string();
export const number = z.number();
export const flag = z.boolean();
export const maybeText = z.optional(text);
export const maybeNumber = z.optional(number);
export const maybeFlag = z.optional(flag);
/** Milliseconds since 1970, within what a Date can hold. */
export const time = z.number().check(z.gte(0), z.lte(8.64e15));
