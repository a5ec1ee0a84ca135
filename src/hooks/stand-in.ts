import type { Fields } from '../text/json.ts';

/** What an agent emits at each moment of a conversation, so that the demo can play it. */
export interface StandIn {
  /** From its config folder. */
  transcriptFolder: string;
  /** The field of a payload that names the turn. */
  turnField?: string;
  open(usage: Usage): Emission[];
  startTurn(prompt: string): Emission[];
  step(description: string): Emission[];
  ask(dialog: Dialog): Emission[];
  answer(dialog: Dialog): Emission[];
  finishTurn(reply: string, leavesBackgroundWork: boolean): Emission[];
  failTurn(message: string): Emission[];
}

/** A hook's payload, a statusLine's payload, or a line of the transcript. */
export type Emission = { hook: string; payload?: Fields } | { statusLine: Fields } | { record: Fields };

/** An agent leaves out what it does not report. */
export interface Usage {
  contextPercent: number;
  limitPercent?: number;
}

export type Dialog = { command: string } | { question: string };
