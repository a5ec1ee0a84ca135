import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Adapter } from '../hooks/adapter.ts';
import type { Emission, StandIn } from '../hooks/stand-in.ts';
import { readJson } from '../system/read.ts';
import { asFields, asList, type Fields } from '../text/json.ts';

/** Does what an agent's client does: writes its transcript, and runs the commands that setup put in its config. */
export class Emitter {
  readonly #config: Fields;
  readonly #env: NodeJS.ProcessEnv;
  readonly #transcript: string;
  readonly #turnField: string | undefined;
  readonly #conversation = `demo-${process.pid}`;

  constructor({ configDir, wiring, hooks }: Adapter, { transcriptFolder, turnField }: StandIn) {
    this.#config = asFields(readJson(join(configDir(), wiring[0]?.file ?? '')));
    this.#env = { ...process.env, ...(hooks?.pidVariable && { [hooks.pidVariable]: `${process.pid}` }) };
    this.#transcript = join(configDir(), transcriptFolder, `${this.#conversation}.jsonl`);
    this.#turnField = turnField;
    mkdirSync(dirname(this.#transcript), { recursive: true });
  }

  async emit(emissions: Emission[], turn: number): Promise<void> {
    const common = {
      session_id: this.#conversation,
      transcript_path: this.#transcript,
      cwd: process.cwd(),
      ...(this.#turnField && { [this.#turnField]: `${turn}` }),
    };
    for (const each of emissions) {
      if ('record' in each) this.#write(each.record);
      else if ('hook' in each) await this.#hook(each.hook, { ...common, ...each.payload });
      else await this.#run(asFields(this.#config.statusLine).command, { ...common, ...each.statusLine });
    }
  }

  #write(record: Fields): void {
    appendFileSync(this.#transcript, `${JSON.stringify({ timestamp: new Date(), ...record })}\n`);
  }

  async #hook(event: string, payload: Fields): Promise<void> {
    const handlers = asList(asFields(this.#config.hooks)[event]).flatMap((group) => asList(group.hooks));
    const runs = handlers.map(({ command }) => this.#run(command, { hook_event_name: event, ...payload }));
    await Promise.all(runs.filter((_, index) => !handlers[index]?.async));
  }

  async #run(command: unknown, payload: Fields): Promise<void> {
    const child = spawn('/bin/sh', ['-c', `${command}`], {
      env: this.#env,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    child.stdin.on('error', () => {}).end(JSON.stringify(payload));
    await once(child, 'exit');
  }
}
