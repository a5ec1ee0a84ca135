import { setTimeout } from 'node:timers/promises';
import type { StandIn } from '../hooks/stand-in.ts';
import { paint } from '../text/paint.ts';
import type { Role, Step } from './cast.ts';

/** Plays a role again and again: prints what the agent would show, and has a stand-in do what it would do. */
export class Actor {
  readonly #role: Role;
  readonly #agent: StandIn;
  readonly #waitForEnter: () => Promise<unknown>;
  #turns = 0;
  #isInTurn = false;

  constructor(role: Role, agent: StandIn, waitForEnter: () => Promise<unknown>) {
    this.#role = role;
    this.#agent = agent;
    this.#waitForEnter = waitForEnter;
  }

  async play(): Promise<void> {
    await this.#agent.open(this.#role.contextPercent);
    for (;;) {
      for (const step of this.#role.steps) await this.#step(step);
      console.log(paint('dim', '\nPress Enter to play this agent again.\n'));
      await this.#waitForEnter();
    }
  }

  async #step(step: Step): Promise<void> {
    if (!this.#isInTurn) await this.#startTurn();
    if (step.type === 'work') {
      console.log(`● ${step.text}…`);
      this.#agent.step(step.text);
      await setTimeout(step.seconds * 1000);
    } else if (step.type === 'dialog') {
      console.log(`\n${paint('yellow', step.text)}  Press Enter to answer.\n`);
      await this.#agent.ask(step.tool, step.input, this.#waitForEnter);
    } else await this.#endTurn(step);
  }

  async #startTurn(): Promise<void> {
    const prompt = this.#turns++ === 0 ? this.#role.prompt : `go on: ${this.#role.prompt}`;
    this.#isInTurn = true;
    console.log(paint('bold', `> ${prompt}`));
    await this.#agent.startTurn(prompt);
  }

  async #endTurn(step: Extract<Step, { type: 'finish' | 'fail' }>): Promise<void> {
    const message = step.type === 'finish' ? step.reply : step.message;
    console.log(`● ${message}\n`);
    this.#isInTurn = false;
    if (step.type === 'fail') return this.#agent.failTurn(message);
    await this.#agent.finishTurn(message, step.background ?? false);
    // As long as a person would take to type the next prompt.
    await setTimeout(2500);
  }
}
