/** Does what an agent does, such as writing its transcript and running its hooks, for the demo. */
export interface StandIn {
  open(contextPercent: number): Promise<void>;
  startTurn(prompt: string): Promise<void>;
  /** Opens the dialog of a tool call, and closes it when `answer` resolves. */
  step(description: string): void;
  ask(tool: string, input: object, answer: () => Promise<unknown>): Promise<void>;
  finishTurn(reply: string, leavesBackgroundWork: boolean): Promise<void>;
  failTurn(message: string): Promise<void>;
}
