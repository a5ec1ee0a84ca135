import { randomUUID } from 'node:crypto';
import { appendFileSync, writeFileSync } from 'node:fs';
import { until } from './sandbox.js';

/** Stands in for Claude Code: a process in a pane, and the hooks that setup wrote, run as the client runs them. */
export class ScriptedAgent {
  turn = 0;

  static async start(box, name, { pane, cwd = box.home, env, session } = {}) {
    const agent = new ScriptedAgent(box, pane ?? box.window(name, { cwd, session }), cwd, env);
    const pidFile = box.path(`${agent.session}.pid`);
    box.type(
      agent.pane,
      `clear; sh -c 'echo $$ >"$HOME/${agent.session}.pid"; echo screen of ${name}; exec sleep 9999'`,
    );
    agent.pid = Number(await until(() => box.read(pidFile)));
    await agent.hook('SessionStart', { source: 'startup' });
    return agent;
  }

  constructor(box, pane, cwd, env) {
    Object.assign(this, { box, pane, cwd, env: { ...box.paneEnv(pane), ...env } });
    this.newSession();
  }

  newSession(session = randomUUID()) {
    this.session = session;
    this.transcript = this.box.path(`.claude/projects/p/${session}.jsonl`);
    if (!this.box.exists(this.transcript)) this.box.write(this.transcript, '');
  }

  get settings() {
    return JSON.parse(this.box.read('.claude/settings.json').trimStart());
  }

  payload(fields) {
    return JSON.stringify({
      session_id: this.session,
      transcript_path: this.transcript,
      cwd: this.cwd,
      prompt_id: `turn-${this.turn}`,
      ...fields,
    });
  }

  exec(command, input) {
    return this.box.run('/bin/sh', ['-c', command], {
      input,
      env: { CLAUDE_PID: `${this.pid}`, ...this.env },
    });
  }

  /** Resolves when the sync hooks have ended. `settled` waits for the async ones too. */
  async hook(event, fields) {
    const handlers = this.settings.hooks[event].flatMap((group) => group.hooks);
    const runs = handlers.map(({ command }) =>
      this.exec(command, this.payload({ hook_event_name: event, ...fields })),
    );
    this.settled = Promise.all([this.settled, ...runs]).then(([, ...results]) => results);
    await Promise.all(runs.filter((_, index) => !handlers[index].async));
  }

  record(type, content, fields) {
    const record = { type, message: { role: type, content }, ...fields };
    appendFileSync(this.transcript, `${JSON.stringify(record)}\n`);
  }

  /** Draws on its screen. */
  print(text) {
    writeFileSync(this.box.format(this.pane, '#{pane_tty}'), text);
  }

  calls(name, input) {
    // No model answers within the millisecond in which the prompt's hook ran, but this script can.
    const timestamp = new Date(Date.now() + 2).toISOString();
    this.record('assistant', [{ type: 'tool_use', name, input }], { timestamp });
  }

  prompt(prompt = 'Fix the login bug') {
    this.turn++;
    this.record('user', prompt);
    return this.hook('UserPromptSubmit', { prompt });
  }

  async stop(reply = 'Fixed it.', fields = {}) {
    await this.hook('Stop', {
      last_assistant_message: reply,
      background_tasks: [],
      session_crons: [],
      ...fields,
    });
    this.record('assistant', [{ type: 'text', text: reply }]);
  }

  /** A whole turn, to the end of its async hooks. */
  async finish(prompt, reply) {
    await this.prompt(prompt);
    await this.settled;
    await this.stop(reply);
    await this.settled;
  }

  ask(command = 'npm run migrate') {
    return this.hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command } });
  }

  toolsRan(command = 'npm run migrate') {
    return this.hook('PostToolBatch', { tool_calls: [{ tool_name: 'Bash', tool_input: { command } }] });
  }

  statusLine(fields) {
    return this.exec(this.settings.statusLine.command, this.payload(fields));
  }

  context(percent) {
    return this.statusLine({ context_window: { used_percentage: percent } });
  }
}
