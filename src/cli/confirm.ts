import { createInterface } from 'node:readline';

/** The answer is empty when the input has ended. */
export async function ask(question: string): Promise<string> {
  if (process.stdin.readableEnded) return '';
  // The terminal's own line editing leaves what is typed ahead for the next question.
  const prompt = createInterface({ input: process.stdin, output: process.stdout, terminal: false });
  const answer = await new Promise<string>((resolve) => {
    prompt.question(`${question} [y/N] `, resolve);
    prompt.on('close', () => resolve(''));
  });
  prompt.close();
  return answer.trim();
}

export const isYes = (answer: string): boolean => /^y(?:es)?$/i.test(answer);
export const isNo = (answer: string): boolean => /^(?:no?)?$/i.test(answer);

export function requireYes(answer: string): void {
  if (!isYes(answer)) throw new Error('nothing was changed. To go ahead without being asked, use --yes.');
}
