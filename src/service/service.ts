import { join } from 'node:path';
import { Inbox } from '../inbox/inbox.ts';
import type { Message } from '../inbox/messages.ts';
import { post } from '../inbox/post.ts';
import { own } from '../render/options.ts';
import { expirePullRequests } from '../repo/cache.ts';
import { configHomesFile } from '../settings/files.ts';
import { loadSettings } from '../settings/load.ts';
import { expireSummaries } from '../summarize/saved.ts';
import { HAS_PROC, isAlive } from '../system/processes.ts';
import { fileStamp, statFile } from '../system/read.ts';
import { waitFor } from '../system/wait.ts';
import { formatQuote } from '../text/quote.ts';
import { listPanes } from '../tmux/panes.ts';
import { serverPid } from '../tmux/server.ts';
import { removeLeftovers } from '../tmux/servers.ts';
import { Alerts } from './alerts.ts';
import { debugLog, startDebugLog } from './debug-log.ts';
import { contained, logFault } from './faults.ts';
import {
  claimHome,
  forgetEarlierServer,
  isServerOnSocket,
  ownsHome,
  registerServer,
  removeHome,
} from './home.ts';
import { stillSeated } from './liveness.ts';
import { readMail } from './mail.ts';
import { Output } from './output.ts';
import { sendToTmux } from './send.ts';
import { SettingsWatch } from './settings-watch.ts';
import { readSnapshot, snapshotFile } from './snapshot.ts';
import { Store } from './store.ts';
import { removeFromTmux, TmuxSide } from './tmux-side.ts';
import { Tracker } from './tracker.ts';

const ACTIVE_TICK_MS = 200;
const RESTING_TICK_MS = 800;
const SLOW_TICK_MS = 1000;
const TIDY_MS = 60_000;
const EXPIRY_MS = 3_600_000;
// A theme sets its options one by one. The second look catches those that set off no hook.
const RESTYLE_DELAYS_MS = [100, 1500];
// An upgrade takes the package away for a moment.
const REMOVED_AFTER_SLOW_TICKS = 10;
/** Tells sh/serve to start the service again. */
const RESTART = 75;

/** The one resident process of a tmux server: its start, its loop and its end. */
export class Service {
  readonly #owner = process.ppid;
  readonly #program: string;
  readonly #store: Store;
  readonly #inbox = new Inbox(() => this.#step());
  readonly #tmux: TmuxSide;
  readonly #tracker: Tracker;
  readonly #output: Output;
  readonly #alerts: Alerts;
  readonly #programStamp: string | undefined;
  readonly #settingsWatch: SettingsWatch;
  #restyles: NodeJS.Timeout[] = [];
  #nextTick: NodeJS.Timeout | undefined;
  #isResting = false;
  #slowTickAt = 0;
  #missingFor = 0;
  #leaving = false;

  /** `scripts` is the package's sh folder, by the path that the service was started through. */
  constructor(scripts: string) {
    claimHome();
    registerServer();
    const snapshot = readSnapshot();
    if (snapshot && snapshot.server !== serverPid()) forgetEarlierServer();
    this.#settingsWatch = new SettingsWatch();
    this.#program = join(scripts, '../dist/paneline.cjs');
    this.#programStamp = fileStamp(this.#program);
    const panes = snapshot?.server === serverPid() ? snapshot.panes : [];
    this.#store = new Store(loadSettings().settings, panes.flatMap(stillSeated));
    this.#tmux = new TmuxSide(scripts);
    this.#tracker = new Tracker(this.#store, () => this.#step());
    this.#output = new Output(this.#store, () => this.#inbox.release());
    this.#alerts = new Alerts(this.#store, scripts);
  }

  async run(): Promise<void> {
    // At logout the server gets the same signal, and then nothing may stay behind.
    for (const signal of ['SIGTERM', 'SIGHUP', 'SIGINT']) process.on(signal, () => void this.#end());
    debugLog('start', { node: process.version, platform: process.platform, hasProc: HAS_PROC });
    this.#settingsWatch.share();
    this.#reloadSettings();
    await sendToTmux(this.#tmux.formats(this.#store.settings));
    this.#inbox.open();
    this.#output.resend(listPanes().map(({ id }) => id));
    this.#tick();
    this.#restyleSoon();
    setInterval(() => contained(() => this.#inbox.tidy()), TIDY_MS);
    setInterval(registerServer, TIDY_MS);
    expireStoredText();
    setInterval(expireStoredText, EXPIRY_MS);
  }

  #step(alsoDo?: (now: number) => void): void {
    if (this.#leaving) return;
    if (!isAlive(serverPid()) || process.ppid !== this.#owner) return void this.#end();
    contained(() => {
      // Otherwise the messages may be another server's.
      if (!ownsHome()) this.#mendHome();
      for (const message of this.#inbox.take()) contained(() => this.#receive(message));
    });
    if (this.#leaving) return;
    contained(() => this.#tracker.digest(Date.now()));
    contained(() => alsoDo?.(Date.now()));
    contained(() => this.#output.flush());
    if (this.#isResting && this.#tracker.isActive) this.#scheduleTick();
  }

  #tick(): void {
    this.#step((now) => {
      const isSlow = performance.now() - this.#slowTickAt >= SLOW_TICK_MS - ACTIVE_TICK_MS / 2;
      if (isSlow) contained(() => this.#checkSurroundings());
      contained(() => this.#tracker.tick(now, isSlow));
      this.#alerts.check(now);
    });
    this.#scheduleTick();
  }

  #scheduleTick(): void {
    clearTimeout(this.#nextTick);
    this.#isResting = !this.#tracker.isActive;
    this.#nextTick = setTimeout(() => this.#tick(), this.#isResting ? RESTING_TICK_MS : ACTIVE_TICK_MS);
  }

  #receive(message: Message): void {
    const { source, pane, pid, at, payload } = message;
    if (message.debug) startDebugLog();
    debugLog('message', { source, pane, pid, length: payload.length, waited: Date.now() - at });
    // Before the message is applied, since its sender's settings may hide its text.
    if (this.#settingsWatch.hearOf(message.configHome)) this.#reloadSettings();
    const mail = readMail(message);
    if (mail?.type === 'hook') this.#tracker.hook(mail.delivery);
    else if (mail?.type === 'notice') this.#notice(mail.words, message.at);
    else if (mail) this.#tracker.note(mail, message);
  }

  #notice([what, window, how]: string[], at: number): void {
    if (what === 'unload') return void this.#unload();
    if (what === 'failed') throw new Error(`the alert by ${window} ended with exit status ${how}`);
    if (what === 'ping') this.#answer(window ?? '');
    if (what === 'load') this.#tmux.load();
    // Setup may have recorded another state folder.
    if (what === 'load') registerServer();
    if (what === 'load' || what === 'restyled') this.#restyleSoon();
    if (what === 'moved') this.#output.placesMoved();
    if (what !== 'restyled')
      this.#tracker.lookAround(what === 'visit' ? { window, byTab: how === 'tab', at } : undefined);
  }

  // By the same way as a badge, so that an answer proves all of it.
  #answer(token: string): void {
    this.#output.resend(this.#store.all().map(({ id }) => id));
    this.#output.queue([['set-option', '-g', own('answer'), token]]);
  }

  #restyleSoon(): void {
    for (const timer of this.#restyles) clearTimeout(timer);
    const restyle = () => this.#step(() => this.#output.queue(this.#tmux.look(this.#store.settings)));
    this.#restyles = RESTYLE_DELAYS_MS.map((delay) => setTimeout(restyle, delay));
  }

  #checkSurroundings(): void {
    this.#slowTickAt = performance.now();
    contained(() => this.#mendHome());
    this.#reloadSettings();
    const program = fileStamp(this.#program);
    this.#missingFor = program ? 0 : this.#missingFor + 1;
    if (this.#missingFor > REMOVED_AFTER_SLOW_TICKS) void this.#unload();
    else if (program && program !== this.#programStamp) process.exit(RESTART);
  }

  #mendHome(): void {
    if (ownsHome() && this.#inbox.isIntact && statFile(snapshotFile()) && statFile(configHomesFile())) return;
    // The socket was deleted, and a new server with a service of its own has been started on its path.
    if (!isServerOnSocket()) process.exit(0);
    claimHome();
    this.#inbox.open();
    this.#settingsWatch.share();
    this.#output.resend([]);
  }

  #reloadSettings(): void {
    if (!this.#settingsWatch.hasChanged()) return;
    const { settings, problem } = loadSettings();
    this.#store.settings = settings;
    this.#output.queue(this.#tmux.formats(settings));
    if (problem)
      this.#output.queue([
        ['display-message', '-d', '8000', formatQuote(`paneline: ${problem}`).replaceAll('%', '%%')],
      ]);
    this.#restyleSoon();
  }

  async #unload(): Promise<void> {
    this.#leaving = true;
    await removeFromTmux().catch(logFault);
    removeHome();
    process.exit(0);
  }

  async #end(): Promise<void> {
    if (this.#leaving) return;
    this.#leaving = true;
    if (await waitFor(() => !isAlive(serverPid()), 1000)) {
      if (ownsHome()) removeHome();
    } else if (process.ppid !== this.#owner) post('tmux', 'wake');
    process.exit(RESTART);
  }
}

function expireStoredText(): void {
  contained(removeLeftovers);
  contained(expireSummaries);
  contained(expirePullRequests);
}
