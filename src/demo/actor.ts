// A scripted agent. It does what Claude Code does: writes a transcript and runs the hooks in settings.json.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { claudeConfigDir } from '../hooks/claude/config.ts';
import { readJson } from '../system/read.ts';
import { asFields, asList, type Fields } from '../text/json.ts';
import { paint } from '../text/paint.ts';
import type { Role, Step } from './cast.ts';

export class Actor {
  readonly #role: Role;
  readonly #waitForEnter: () => Promise<unknown>;
  readonly #settings = asFields(readJson(join(claudeConfigDir(), 'settings.json')));
  readonly #transcript: string;
  #turn = 0;
  #isInTurn = false;

  constructor(role: Role, waitForEnter: () => Promise<unknown>) {
    this.#role = role;
    this.#waitForEnter = waitForEnter;
    this.#transcript = join(claudeConfigDir(), 'projects/demo', `${role.window}.jsonl`);
  }

  async play(): Promise<void> {
    await this.#hook('SessionStart', { source: 'startup' });
    const usage = {
      context_window: { used_percentage: this.#role.contextPercent },
      cost: { total_cost_usd: this.#role.contextPercent / 40 },
    };
    await this.#run(asFields(this.#settings.statusLine).command, usage);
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
      await setTimeout(step.seconds * 1000);
    } else if (step.type === 'dialog') {
      const call = { tool_name: step.tool, tool_input: step.input };
      console.log(`\n${paint('yellow', step.text)}  Press Enter to answer.\n`);
      await this.#hook('PermissionRequest', call);
      await this.#waitForEnter();
      await this.#hook('PostToolBatch', { tool_calls: [call] });
    } else await this.#endTurn(step);
  }

  async #startTurn(): Promise<void> {
    const prompt = this.#turn++ === 0 ? this.#role.prompt : `go on: ${this.#role.prompt}`;
    this.#isInTurn = true;
    console.log(paint('bold', `> ${prompt}`));
    this.#record('user', prompt);
    await this.#hook('UserPromptSubmit', { prompt });
  }

  async #endTurn(step: Extract<Step, { type: 'finish' | 'fail' }>): Promise<void> {
    const message = step.type === 'finish' ? step.reply : step.message;
    console.log(`● ${message}\n`);
    this.#isInTurn = false;
    if (step.type === 'fail') return this.#hook('StopFailure', { last_assistant_message: message });
    this.#record('assistant', message);
    await this.#hook('Stop', {
      last_assistant_message: message,
      background_tasks: step.background ? [{ id: `${this.#turn}`, type: 'shell' }] : [],
    });
    // As long as a person would take to type the next prompt.
    await setTimeout(2500);
  }

  #record(type: string, content: string): void {
    appendFileSync(this.#transcript, `${JSON.stringify({ type, message: { content } })}\n`);
  }

  async #hook(event: string, fields: Fields): Promise<void> {
    const handlers = asList(asFields(this.#settings.hooks)[event]).flatMap((group) => asList(group.hooks));
    const runs = handlers.map(({ command }) => this.#run(command, { hook_event_name: event, ...fields }));
    await Promise.all(runs.filter((_, index) => !handlers[index]?.async));
  }

  async #run(command: unknown, fields: Fields): Promise<void> {
    const child = spawn('/bin/sh', ['-c', `${command}`], {
      env: { ...process.env, CLAUDE_PID: `${process.pid}` },
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    const common = {
      session_id: this.#role.window,
      prompt_id: `${this.#turn}`,
      transcript_path: this.#transcript,
      cwd: process.cwd(),
    };
    child.stdin.on('error', () => {}).end(JSON.stringify({ ...common, ...fields }));
    await once(child, 'exit');
  }
}
