import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { toWords } from '../../ipc/encode.ts';
import { contained } from '../../ipc/faults.ts';
import { runtimePath } from '../../ipc/runtime-files.ts';
import { loadSettings } from '../../settings/load.ts';
import type { Settings } from '../../settings/table.ts';
import { needsUser } from '../../state/states.ts';
import { requestOf, type View } from '../../state/view.ts';
import { viewOf } from '../../state/view-of.ts';
import { makePrivateDir, writePrivate } from '../../system/write.ts';
import { messageOf } from '../../text/display.ts';
import { formatQuote, shellQuote } from '../../text/quote.ts';
import { type Client, listClients } from '../../tmux/clients.ts';
import { APPEND_PATH, forwardWords, inBackground, pickerPopup } from '../../tmux/jobs.ts';
import { listPanes, listPlaces } from '../../tmux/panes.ts';
import { socketPath } from '../../tmux/server.ts';
import { listTerminals } from '../../tmux/terminals.ts';
import { sendToTmux } from '../send.ts';
import type { Store } from '../store.ts';
import { oscFor } from './known-terminals.ts';
import { desktopCommand, terminalNotification } from './notifications.ts';
import { outcomeFile, testAlert } from './test-alert.ts';

type Route = Settings['alerts.via'][number];
type Alert = View & { place: string; request: string };
/** A route is a shell command for tmux to run, or a sequence for each terminal. */
type Delivery = { job: string } | { sequence(client: Client): string };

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

  /** Alerts by every route, and leaves word of how each went. */
  test(): void {
    // The user may have saved them a moment ago, before the store has heard.
    const { settings } = loadSettings();
    makePrivateDir(runtimePath('alerts'));
    for (const route of new Set(settings['alerts.via'])) {
      try {
        this.#testRoute(route, settings);
      } catch (error) {
        writePrivate(outcomeFile(route), messageOf(error));
      }
    }
  }

  #testRoute(route: Route, settings: Settings): void {
    const clients = listClients().filter(({ tty }) => tty);
    if (clients.length === 0 && route !== 'desktop' && route !== 'command')
      throw new Error('no terminal is attached');
    if (route === 'command' && !settings['alerts.command']) throw new Error('alerts.command is empty');
    const delivery = this.#deliveryBy(route, testAlert(Date.now()), clients, settings);
    if (delivery && 'job' in delivery) {
      // The picker stays until the user closes it, and doctor does not wait for that.
      const job = `(${delivery.job})${route === 'picker' ? ' &' : ';'}`;
      run(route, `${job} echo $? >${shellQuote(outcomeFile(route))}`);
    } else if (delivery) {
      for (const client of clients) write(client, delivery.sequence(client));
      writePrivate(outcomeFile(route), '0');
    }
  }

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

  #alert(alert: Alert, clients: Client[]): void {
    const { settings } = this.#store;
    for (const route of new Set(settings['alerts.via'])) {
      const delivery = this.#deliveryBy(route, alert, clients, settings);
      if (delivery && 'job' in delivery) run(route, delivery.job);
      else if (delivery) writeTo(clients, delivery.sequence);
    }
  }

  #deliveryBy(route: Route, alert: Alert, clients: Client[], settings: Settings): Delivery | undefined {
    const title = `${alert.agent} in ${alert.place}: ${alert.badge}`;
    const body = [alert.goal, alert.request].filter(Boolean).join(' — ');
    switch (route) {
      case 'bell':
        return { sequence: () => '\x07' };
      case 'terminal':
        return { sequence: notifier(title, body) };
      case 'desktop':
        return { job: desktopCommand(title, body).map(shellQuote).join(' ') };
      case 'command':
        return { job: withInput(settings['alerts.command'], alert) };
      case 'picker':
        return clients[0] && { job: this.#pickerJob(clients[0]) };
    }
  }

  // Run directly, display-popup would not return until the popup closes.
  #pickerJob({ tty }: Client): string {
    const popup = ['tmux', '-S', socketPath(), ...pickerPopup(this.#scripts, tty)];
    // A popup fails when the user closes it by force, which is no fault.
    return `${popup.map(shellQuote).join(' ')} || true`;
  }
}

function notifier(title: string, body: string): (client: Client) => string {
  const types = new Map(listTerminals().map(({ client, type }) => [client, type]));
  return ({ name, term }) => terminalNotification(oscFor({ term, type: types.get(name) ?? '' }), title, body);
}

function writeTo(clients: Client[], sequence: (client: Client) => string): void {
  for (const client of clients) contained(() => write(client, sequence(client)));
}

// Straight to the client's terminal, which needs no passthrough and crosses SSH like any other output.
function write({ tty }: Client, sequence: string): void {
  const terminal = openSync(tty, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    writeSync(terminal, sequence);
  } finally {
    closeSync(terminal);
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
