import { setTimeout } from 'node:timers/promises';
import type { Adapter } from '../hooks/adapter.ts';
import type { Dialog, Emission, StandIn } from '../hooks/stand-in.ts';
import { paint } from '../text/paint.ts';
import type { Role, Step } from './cast.ts';
import { Emitter } from './emitter.ts';

/** Plays a role again and again: prints what the agent would show, and emits what it would emit. */
export class Actor {
  readonly #role: Role;
  readonly #standIn: StandIn;
  readonly #emitter: Emitter;
  readonly #waitForEnter: () => Promise<unknown>;
  #turns = 0;
  #isInTurn = false;

  constructor(role: Role, agent: Adapter, standIn: StandIn, waitForEnter: () => Promise<unknown>) {
    this.#role = role;
    this.#standIn = standIn;
    this.#emitter = new Emitter(agent, standIn);
    this.#waitForEnter = waitForEnter;
  }

  async play(): Promise<void> {
    await this.#emit(this.#standIn.open(this.#role.usage));
    for (;;) {
      for (const step of this.#role.steps) await this.#step(step);
      console.log(paint('dim', 'Press Enter to play this agent again.\n'));
      await this.#waitForEnter();
    }
  }

  async #step(step: Step): Promise<void> {
    if (!this.#isInTurn) await this.#startTurn();
    if (step.type === 'work') {
      console.log(`● ${step.text}…`);
      await this.#emit(this.#standIn.step(step.text));
      await setTimeout(step.seconds * 1000);
    } else if (step.type === 'dialog') await this.#ask(step.dialog);
    else await this.#endTurn(step);
  }

  async #startTurn(): Promise<void> {
    const prompt = this.#turns++ === 0 ? this.#role.prompt : `go on: ${this.#role.prompt}`;
    this.#isInTurn = true;
    console.log(paint('bold', `> ${prompt}`));
    await this.#emit(this.#standIn.startTurn(prompt));
  }

  async #ask(dialog: Dialog): Promise<void> {
    const text = 'command' in dialog ? `Run ${dialog.command}?` : dialog.question;
    console.log(`\n${paint('yellow', text)}\nPress Enter to answer. In the picker, press Ctrl-O first.\n`);
    // The key can come as soon as the dialog is drawn.
    await Promise.all([this.#waitForEnter(), this.#emit(this.#standIn.ask(dialog))]);
    await this.#emit(this.#standIn.answer(dialog));
  }

  async #endTurn(step: Extract<Step, { type: 'finish' | 'fail' }>): Promise<void> {
    const message = step.type === 'finish' ? step.reply : step.message;
    console.log(`● ${message}\n`);
    this.#isInTurn = false;
    if (step.type === 'fail') return this.#emit(this.#standIn.failTurn(message));
    await this.#emit(this.#standIn.finishTurn(message, step.background ?? false));
    // As long as a person would take to type the next prompt.
    await setTimeout(2500);
  }

  #emit(emissions: Emission[]): Promise<void> {
    return this.#emitter.emit(emissions, this.#turns);
  }
}
