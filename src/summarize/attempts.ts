import type { Attempt } from './backend.ts';

/** The endpoint will not take one of an attempt's `needs`, so another attempt may do. */
export class Rejection extends Error {
  readonly need: string;

  constructor(need: string, message: string) {
    super(message);
    this.need = need;
  }
}

export const modelNeed = (model: string) => `the model ${model}`;

/** Whether an error says that the model is not to be had here, and not only that it is busy. */
export function blamesModel(message: string, model: string): boolean {
  const isPassing = /overload|rate.?limit|capacity|too many|temporar|try again|\b(?:429|529)\b/i.test(
    message,
  );
  return (
    !isPassing &&
    (message.includes(model) || /model|deployment|no available (?:provider|channel)/i.test(message))
  );
}

/**
 * Makes the attempts in turn, apart from those that need something in `known`, which this endpoint has
 * rejected before. When all fail, the first error is thrown, since it says most.
 */
export async function askInTurn(attempts: Attempt[], prompt: string, known: string[]) {
  const isOpen = (rejected: string[]) => (attempt: Attempt) =>
    !attempt.needs.some((need) => rejected.includes(need));
  const rejected = attempts.some(isOpen(known)) ? [...known] : [];
  const errors: unknown[] = [];
  for (const attempt of attempts) {
    if (!isOpen(rejected)(attempt)) continue;
    try {
      return { ...(await attempt.ask(prompt)), name: attempt.name, rejected };
    } catch (error) {
      errors.push(error);
      if (!(error instanceof Rejection)) break;
      rejected.push(error.need);
    }
  }
  throw errors[0];
}
