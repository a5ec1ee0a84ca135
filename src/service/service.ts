import { join } from 'node:path';
import { Inbox } from '../inbox/inbox.ts';
import type { Message } from '../inbox/messages.ts';
import { expirePullRequests } from '../repo/cache.ts';
import { loadSettings } from '../settings/load.ts';
import { expireSummaries } from '../summarize/saved.ts';
import { settingsFile } from '../system/paths.ts';
import { HAS_PROC, processes } from '../system/processes.ts';
import { fileStamp } from '../system/read.ts';
import { isRunning } from '../system/running.ts';
import { waitFor } from '../system/wait.ts';
import { formatQuote } from '../text/quote.ts';
import { listPanes } from '../tmux/panes.ts';
import { sendToTmux } from '../tmux/sender.ts';
import { serverPid } from '../tmux/server.ts';
import { Alerts } from './alerts.ts';
import { contained, logFault } from './faults.ts';
import { claimHome, homeIsIntact, ownsHome, removeHome } from './home.ts';
import { readMail } from './mail.ts';
import { Output } from './output.ts';
import { readSnapshot } from './snapshot.ts';
import { Store } from './store.ts';
import { TmuxSide } from './tmux-side.ts';
import { Tracker } from './tracker.ts';

const ACTIVE_TICK_MS = 200;
const RESTING_TICK_MS = 800;
const SLOW_TICK_MS = 1000;
const TIDY_MS = 60_000;
const EXPIRY_MS = 6 * 3_600_000;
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
  readonly #inbox = new Inbox(() => this.#step(), logFault);
  readonly #tmux: TmuxSide;
  readonly #tracker: Tracker;
  readonly #output: Output;
  readonly #alerts: Alerts;
  readonly #programStamp: string | undefined;
  #settingsStamp = fileStamp(settingsFile());
  #restyles: NodeJS.Timeout[] = [];
  #nextTick: NodeJS.Timeout | undefined;
  #isResting = false;
  #slowTickAt = 0;
  #missingFor = 0;
  #leaving = false;

  /** `scripts` is the package's sh folder, by the path that the service was started through. */
  constructor(scripts: string) {
    claimHome();
    const snapshot = readSnapshot();
    this.#program = join(scripts, '../dist/paneline.cjs');
    this.#programStamp = fileStamp(this.#program);
    this.#store = new Store(loadSettings().settings, snapshot?.server === serverPid() ? snapshot.panes : []);
    this.#tmux = new TmuxSide(scripts);
    this.#tracker = new Tracker(this.#store, () => this.#step());
    this.#output = new Output(this.#store, () => this.#inbox.release());
    this.#alerts = new Alerts(this.#store, scripts);
  }

  async run(): Promise<void> {
    await sendToTmux(this.#tmux.formats(this.#store.settings));
    this.#inbox.open();
    this.#output.resend(listPanes().map(({ id }) => id));
    this.#tick();
    this.#restyleSoon();
    setInterval(() => contained(() => this.#inbox.tidy()), TIDY_MS);
    expireStoredText();
    setInterval(expireStoredText, EXPIRY_MS);
  }

  #step(alsoDo?: (now: number) => void): void {
    if (this.#leaving) return;
    if (!serverIsUp() || process.ppid !== this.#owner) return void this.#end();
    contained(() => {
      for (const message of this.#inbox.take()) contained(() => this.#receive(message));
    });
    if (this.#leaving) return;
    contained(() => this.#tracker.digest(Date.now()));
    contained(() => alsoDo?.(Date.now()));
    this.#output.flush();
    if (this.#isResting && this.#tracker.isActive) this.#scheduleTick();
  }

  #tick(): void {
    this.#step((now) => {
      const isSlow = performance.now() - this.#slowTickAt >= SLOW_TICK_MS - ACTIVE_TICK_MS / 2;
      if (isSlow) contained(() => this.#checkSurroundings());
      this.#tracker.tick(now, isSlow);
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
    const mail = readMail(message);
    if (mail?.type === 'hook') this.#tracker.hook(mail.delivery);
    else if (mail?.type === 'notice') this.#notice(mail.words, message.at);
    else if (mail) this.#tracker.note(mail, message);
  }

  #notice([what, window, how]: string[], at: number): void {
    if (what === 'unload') return void this.#unload();
    if (what === 'load') this.#tmux.load();
    if (what === 'load' || what === 'restyled') this.#restyleSoon();
    if (what === 'moved') this.#output.placesMoved();
    if (what !== 'restyled')
      this.#tracker.lookAround(what === 'visit' ? { window, byTab: how === 'tab', at } : undefined);
  }

  #restyleSoon(): void {
    for (const timer of this.#restyles) clearTimeout(timer);
    const restyle = () => this.#step(() => this.#output.queue(this.#tmux.look(this.#store.settings)));
    this.#restyles = RESTYLE_DELAYS_MS.map((delay) => setTimeout(restyle, delay));
  }

  #checkSurroundings(): void {
    this.#slowTickAt = performance.now();
    if (fileStamp(settingsFile()) !== this.#settingsStamp) this.#reloadSettings();
    const program = fileStamp(this.#program);
    this.#missingFor = program ? 0 : this.#missingFor + 1;
    if (this.#missingFor > REMOVED_AFTER_SLOW_TICKS) void this.#unload();
    else if (program && program !== this.#programStamp) process.exit(RESTART);
    if (homeIsIntact()) return;
    claimHome();
    this.#inbox.open();
    this.#output.resend([]);
  }

  #reloadSettings(): void {
    this.#settingsStamp = fileStamp(settingsFile());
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
    await this.#tmux.unload().catch(logFault);
    removeHome();
    process.exit(0);
  }

  // If only sh/serve was killed, the next service needs the folder.
  async #end(): Promise<void> {
    this.#leaving = true;
    if ((await waitFor(() => !serverIsUp(), 1000)) && ownsHome()) removeHome();
    process.exit(0);
  }
}

// Where nothing reaps an ended server, as in some containers, it stays as a zombie.
function serverIsUp(): boolean {
  return HAS_PROC ? processes.read(serverPid()) !== undefined : isRunning(serverPid());
}

function expireStoredText(): void {
  contained(expireSummaries);
  contained(expirePullRequests);
}
