import { expect } from 'vitest';

/** A client in a pane, driven by keys. */
export class Client {
  constructor(box, name, pane = box.window(name, { cwd: box.path('project') })) {
    Object.assign(this, { box, name, pane });
  }

  screen = () => this.box.capture(this.pane);
  sees = (text) => expect.poll(this.screen)[typeof text === 'string' ? 'toContain' : 'toMatch'](text);
  shows = (glyph) => this.box.shows(this.name, glyph);
  keys = (...keys) => this.box.tmux('send-keys', '-t', this.pane, ...keys);
  status = () => this.box.statusOf(this.pane);
  has = (fields) => expect.poll(this.status).toMatchObject(fields);

  async launch(command, ready) {
    this.box.type(this.pane, `clear; ${command}`);
    await this.sees(ready);
    return this;
  }

  /** Clients take an Enter that comes right after text for part of a paste, or drop keys while they draw. */
  async pressUntil(key, check) {
    await expect.poll(async () => (await check()) || void this.keys(key), { interval: 700 }).toBe(true);
  }

  async submit(text) {
    const count = () => this.screen().split(text).length;
    const before = count();
    let tries = 0;
    const isTyped = () => {
      if (tries > 0 && count() > before) return true;
      if (tries++ % 8 > 0) return false;
      if (tries > 1) this.keys('C-u');
      this.keys('-l', text);
      return false;
    };
    await expect.poll(isTyped, { interval: 350 }).toBe(true);
    this.keys('Enter');
  }

  async pid() {
    const { stdout } = await this.box.paneline('doctor', '--pane', this.pane);
    return Number(stdout.match(/pid (\d+)/)[1]);
  }

  /** The states that the log holds for this pane, in order. */
  async history() {
    const { stdout } = await this.box.paneline('log', '--json');
    return stdout
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ pane }) => pane === this.pane)
      .map(({ state }) => state);
  }
}
