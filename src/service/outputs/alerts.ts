import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { toWords } from '../../ipc/encode.ts';
import { contained } from '../../ipc/faults.ts';
import { runtimePath } from '../../ipc/runtime-files.ts';
import type { Settings } from '../../settings/table.ts';
import { needsUser } from '../../state/states.ts';
import { requestOf, type View } from '../../state/view.ts';
import { viewOf } from '../../state/view-of.ts';
import { makePrivateDir, writePrivate } from '../../system/write.ts';
import { formatQuote, shellQuote } from '../../text/quote.ts';
import { type Client, listClients } from '../../tmux/clients.ts';
import { APPEND_PATH, forwardWords, inBackground, pickerPopup } from '../../tmux/jobs.ts';
import { listPanes, listPlaces } from '../../tmux/panes.ts';
import { socketPath } from '../../tmux/server.ts';
import { sendToTmux } from '../send.ts';
import type { Store } from '../store.ts';
import { desktopCommand, terminalNotification } from './notifications.ts';

/** Tells the user, once per wait, of an agent that waits out of view. */
export class Alerts {
  readonly #store: Store;
  readonly #scripts: string;
  /** By pane, the start of the last wait that was dealt with. */
  readonly #handled: Map<string, number>;

  constructor(store: Store, scripts: string) {
    this.#store = store;
    this.#scripts = scripts;
    this.#handled = new Map(store.all().map(({ key, since }) => [key, since]));
  }

  check(now: number): void {
    const { settings } = this.#store;
    for (const key of this.#handled.keys()) if (!this.#store.get(key)) this.#handled.delete(key);
    const due = this.#store
      .all()
      .filter(({ key, state, since }) => needsUser(state) && this.#handled.get(key) !== since)
      .filter(({ since }) => Math.abs(now - since) >= settings['alerts.delay_seconds'] * 1000);
    for (const { key, since } of due) this.#handled.set(key, since);
    if (due.length > 0 && (settings['alerts.via'].length > 0 || settings['alerts.osc_6969'])) {
      this.#send(due.map(viewOf), settings, now);
    }
  }

  test(): void {}

  #send(views: View[], settings: Settings, now: number): void {
    const outOfView = new Set(listPanes().flatMap(({ id, inView }) => (inView ? [] : id)));
    const places = listPlaces();
    const clients = listClients().filter(({ tty }) => tty);
    for (const view of views) {
      if (settings['alerts.osc_6969'])
        writeTo(clients, () => `\x1b]6969;${view.badge === 'done' ? 'done' : 'await'}\x07`);
      const alert = { ...view, place: places.get(view.pane) ?? view.pane, request: requestOf(view, now) };
      if (outOfView.has(view.pane)) contained(() => this.#alert(alert, clients));
    }
  }

  #alert(alert: View & { place: string; request: string }, clients: Client[]): void {
    const { settings } = this.#store;
    const title = `${alert.agent} in ${alert.place}: ${alert.badge}`;
    const body = [alert.goal, alert.request].filter(Boolean).join(' — ');
    for (const route of new Set(settings['alerts.via'])) {
      if (route === 'bell') writeTo(clients, () => '\x07');
      if (route === 'terminal') writeTo(clients, ({ term }) => terminalNotification(term, title, body));
      if (route === 'desktop') run(route, desktopCommand(title, body).map(shellQuote).join(' '));
      if (route === 'command') run(route, withInput(settings['alerts.command'], alert));
      if (route === 'picker' && clients[0]) this.#openPicker(clients[0]);
    }
  }

  // Run directly, display-popup would not return until the popup closes.
  #openPicker({ tty }: Client): void {
    const popup = ['tmux', '-S', socketPath(), ...pickerPopup(this.#scripts, tty)];
    // A popup fails when the user closes it by force, which is no fault.
    run('picker', `${popup.map(shellQuote).join(' ')} || true`);
  }
}

// Straight to the client's terminal, which needs no passthrough and crosses SSH like any other output.
function writeTo(clients: Client[], sequence: (client: Client) => string): void {
  for (const client of clients) {
    contained(() => {
      const terminal = openSync(client.tty, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
      try {
        writeSync(terminal, sequence(client));
      } finally {
        closeSync(terminal);
      }
    });
  }
}

// tmux runs it, since the service has dropped the environment that a desktop needs.
function run(route: string, job: string): void {
  const reportFailure = forwardWords(toWords({ type: 'alertFailed', route, status: '$?' }));
  void sendToTmux([inBackground(`${APPEND_PATH}; ${formatQuote(job)} || ${reportFailure}`)]);
}

function withInput(command: string, alert: View): string {
  const file = runtimePath('alerts', `${alert.pane.slice(1)}-${Date.now()}.json`);
  makePrivateDir(runtimePath('alerts'));
  writePrivate(file, `${JSON.stringify(alert)}\n`);
  return `exec <${shellQuote(file)}; rm ${shellQuote(file)}; /bin/sh -c ${shellQuote(command)}`;
}
