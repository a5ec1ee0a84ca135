// Does what Claude Code does, for the demo: writes a transcript and runs the hooks in settings.json.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readJson } from '../../system/read.ts';
import { asFields, asList, type Fields } from '../../text/json.ts';
import type { StandIn } from '../stand-in.ts';
import { claudeConfigDir } from './config.ts';

export class ClaudeStandIn implements StandIn {
  readonly #settings = asFields(readJson(join(claudeConfigDir(), 'settings.json')));
  readonly #conversation: string;
  readonly #transcript: string;
  #turn = 0;

  constructor(conversation: string) {
    this.#conversation = conversation;
    this.#transcript = join(claudeConfigDir(), 'projects/demo', `${conversation}.jsonl`);
    mkdirSync(dirname(this.#transcript), { recursive: true });
  }

  async open(contextPercent: number): Promise<void> {
    await this.#hook('SessionStart', { source: 'startup' });
    const usage = {
      context_window: { used_percentage: contextPercent },
      cost: { total_cost_usd: contextPercent / 40 },
    };
    await this.#run(asFields(this.#settings.statusLine).command, usage);
  }

  startTurn(prompt: string): Promise<void> {
    this.#turn++;
    this.#record('user', prompt);
    return this.#hook('UserPromptSubmit', { prompt });
  }

  step(description: string): void {
    this.#record('assistant', [{ type: 'tool_use', name: 'Bash', input: { description } }]);
  }

  async ask(tool: string, input: object, answer: () => Promise<unknown>): Promise<void> {
    const call = { tool_name: tool, tool_input: input };
    await this.#hook('PermissionRequest', call);
    await answer();
    await this.#hook('PostToolBatch', { tool_calls: [call] });
  }

  finishTurn(reply: string, leavesBackgroundWork: boolean): Promise<void> {
    this.#record('assistant', reply);
    const tasks = leavesBackgroundWork ? [{ id: `${this.#turn}`, type: 'shell' }] : [];
    return this.#hook('Stop', { last_assistant_message: reply, background_tasks: tasks });
  }

  failTurn(message: string): Promise<void> {
    return this.#hook('StopFailure', { last_assistant_message: message });
  }

  #record(type: string, content: unknown): void {
    const record = { type, message: { content }, timestamp: new Date().toISOString() };
    appendFileSync(this.#transcript, `${JSON.stringify(record)}\n`);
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
      session_id: this.#conversation,
      prompt_id: `${this.#turn}`,
      transcript_path: this.#transcript,
      cwd: process.cwd(),
    };
    child.stdin.on('error', () => {}).end(JSON.stringify({ ...common, ...fields }));
    await once(child, 'exit');
  }
}
