import { debugLog, startDebugLog } from '../ipc/debug-log.ts';
import { contained, logFault } from '../ipc/faults.ts';
import { Inbox } from '../ipc/inbox.ts';
import type { Envelope, Message } from '../ipc/messages.ts';
import { post } from '../ipc/post.ts';
import { isAlive } from '../system/process/processes.ts';
import { HAS_PROC } from '../system/process/running.ts';
import { waitFor } from '../system/wait.ts';
import { own } from '../tmux/options.ts';
import { serverPid } from '../tmux/server.ts';
import { startHousekeeping } from './housekeeping.ts';
import { Installer, removeFromTmux } from './install/installer.ts';
import { Alerts } from './outputs/alerts.ts';
import { logEvent } from './outputs/logging.ts';
import { Publisher } from './outputs/publisher.ts';
import { RecentConversations } from './outputs/recent-conversations.ts';
import { RefreshSchedule } from './outputs/refresh-schedule.ts';
import { PackageWatch } from './package-watch.ts';
import {
  claimRuntimeFolder,
  isServerOnSocket,
  ownsRuntimeFolder,
  registerServer,
  removeRuntimeFolder,
  runtimeFolderIsIntact,
  takeOverPanes,
} from './runtime-folder.ts';
import { sendToTmux } from './send.ts';
import { SettingsWatch } from './settings-watch.ts';
import { realOutside } from './sources/real-outside.ts';
import { Sources } from './sources/sources.ts';
import { Store } from './store.ts';
import { SummaryPrivacy } from './summary-privacy.ts';
import { Ticker } from './ticker.ts';

// A theme sets its options one by one. The second pass catches those that set off no hook.
const LAYOUT_DELAYS_MS = [100, 1500];
/** The exit status that tells sh/serve that nothing went wrong, and to start the service again. */
const RESTART = 75;

/** The one resident process of a tmux server. It takes messages, gives them to the sources, and publishes. */
export class Service {
  readonly #supervisor = process.ppid;
  readonly #store: Store;
  readonly #inbox = new Inbox(() => this.#step());
  readonly #ticker = new Ticker(
    () => this.#sources.pace,
    (isSlowTick) => this.#step((takenAt) => this.#tick(isSlowTick, takenAt)),
  );
  readonly #settingsWatch: SettingsWatch;
  readonly #packageWatch: PackageWatch;
  readonly #privacy: SummaryPrivacy;
  readonly #sources: Sources;
  readonly #installer: Installer;
  readonly #publisher: Publisher;
  readonly #alerts: Alerts;
  readonly #refreshSchedule: RefreshSchedule;
  readonly #recent: RecentConversations;
  #layoutTimers: NodeJS.Timeout[] = [];
  #hasStarted = false;
  #isEnding = false;

  /** `scripts` is the package's sh folder, by the path that the service was started through. */
  constructor(scripts: string) {
    claimRuntimeFolder();
    registerServer();
    const panes = takeOverPanes();
    this.#settingsWatch = new SettingsWatch();
    this.#packageWatch = new PackageWatch(scripts);
    this.#store = new Store(this.#settingsWatch.load().settings, panes);
    this.#store.subscribe(logEvent);
    this.#privacy = new SummaryPrivacy(this.#store);
    this.#sources = new Sources(this.#store, realOutside(), () => this.#step());
    this.#installer = new Installer(scripts);
    this.#publisher = new Publisher(
      this.#store,
      () => this.#sources.tmuxPanes,
      () => this.#inbox.release(),
    );
    this.#alerts = new Alerts(this.#store, scripts);
    this.#refreshSchedule = new RefreshSchedule(this.#store);
    this.#recent = new RecentConversations(this.#store);
  }

  async run(): Promise<void> {
    // At logout the server gets the same signal, and then nothing may stay behind.
    for (const signal of ['SIGTERM', 'SIGHUP', 'SIGINT']) process.on(signal, () => void this.#end());
    debugLog('start', { node: process.version, platform: process.platform, hasProc: HAS_PROC });
    this.#settingsWatch.share();
    this.#reloadSettings();
    this.#privacy.settingsChanged();
    await sendToTmux(this.#installer.formatsAndHooks(this.#store.settings));
    this.#inbox.open();
    this.#hasStarted = true;
    // The files are left until the inbox has been read.
    this.#sources.listPanes(Date.now());
    this.#publisher.resend([...this.#sources.tmuxPanes.keys(), ...this.#store.all().map(({ id }) => id)]);
    this.#ticker.tick();
    this.#applyLayoutSoon();
    startHousekeeping(this.#inbox);
  }

  /** One turn of the loop. Messages come first, so that whatever else is done works on the newest state. */
  #step(alsoDo?: (takenAt: number) => void): void {
    // A timer can fire while a slow tmux holds up the start, which ends by doing the same work.
    if (!this.#hasStarted || this.#isEnding) return;
    if (!isAlive(serverPid()) || process.ppid !== this.#supervisor) return void this.#end();
    const takenAt = Date.now();
    contained(() => {
      // Otherwise the messages may be another server's.
      if (!ownsRuntimeFolder()) this.#mendRuntimeFolder();
      for (const { message, envelope } of this.#inbox.take())
        contained(() => this.#receive(message, envelope));
    });
    if (this.#isEnding) return;
    contained(() => this.#sources.followUp(takenAt));
    contained(() => alsoDo?.(takenAt));
    contained(() => this.#publisher.flush());
    this.#ticker.quickenIfUnsettled();
  }

  #receive(message: Message, envelope: Envelope): void {
    const { pane, pid, at } = envelope;
    if (envelope.debug) startDebugLog();
    const channel = message.type === 'hook' ? message.channel : undefined;
    debugLog('message', { type: message.type, channel, pane, pid, waited: Date.now() - at });
    // Before the message is applied, since its sender's settings may hide its text.
    if (this.#settingsWatch.hearOf(envelope.configHome)) this.#reloadSettings();
    switch (message.type) {
      case 'load':
        this.#installer.load();
        // Setup may have recorded another state folder.
        registerServer();
        this.#applyLayoutSoon();
        break;
      case 'unload':
        return void this.#unload();
      case 'barOptionsChanged':
        this.#applyLayoutSoon();
        return;
      case 'testAlert':
        this.#alerts.test();
        return;
      case 'alertFailed':
        throw new Error(`the alert by ${message.route} ended with exit status ${message.status}`);
      case 'ping':
        // The answer travels as a badge does, so it proves that badges can arrive.
        this.#publisher.resend(this.#store.all().map(({ id }) => id));
        this.#publisher.queue([['set-option', '-g', own('answer'), message.token]]);
        break;
      case 'placesChanged':
        this.#publisher.placesChanged();
        break;
    }
    this.#sources.receive(message, envelope);
  }

  #tick(isSlowTick: boolean, takenAt: number): void {
    if (isSlowTick) {
      contained(() => this.#mendRuntimeFolder());
      contained(() => this.#reloadSettings());
      const news = this.#packageWatch.check();
      if (news === 'upgraded') process.exit(RESTART);
      if (news === 'removed') void this.#unload();
    }
    contained(() => this.#sources.tick(isSlowTick, takenAt));
    if (isSlowTick) contained(() => this.#refreshSchedule.check(Date.now()));
    if (isSlowTick) contained(() => this.#recent.save(Date.now()));
    this.#alerts.check(Date.now());
  }

  #applyLayoutSoon(): void {
    for (const timer of this.#layoutTimers) clearTimeout(timer);
    const apply = () => this.#publisher.queue(this.#installer.layoutAndKeys(this.#store.settings));
    this.#layoutTimers = LAYOUT_DELAYS_MS.map((delay) => setTimeout(() => this.#step(apply), delay));
  }

  #mendRuntimeFolder(): void {
    if (runtimeFolderIsIntact() && this.#inbox.isIntact) return;
    // The socket was deleted, and a new server with a service of its own has been started on its path.
    if (!isServerOnSocket()) process.exit(0);
    claimRuntimeFolder();
    this.#inbox.open();
    this.#settingsWatch.share();
    this.#publisher.resend([]);
  }

  #reloadSettings(): void {
    if (!this.#settingsWatch.hasChanged()) return;
    const { settings, problem } = this.#settingsWatch.load();
    this.#store.settings = settings;
    this.#privacy.settingsChanged();
    this.#publisher.settingsChanged(problem);
    this.#publisher.queue(this.#installer.formatsAndHooks(settings));
    this.#applyLayoutSoon();
  }

  async #unload(): Promise<void> {
    this.#isEnding = true;
    await this.#publisher.stop();
    await removeFromTmux().catch(logFault);
    removeRuntimeFolder();
    process.exit(0);
  }

  /** After a signal, or when the server or sh/serve has gone. If the server lives on, so must the service. */
  async #end(): Promise<void> {
    if (this.#isEnding) return;
    this.#isEnding = true;
    if (await waitFor(() => !isAlive(serverPid()), 1000)) {
      if (ownsRuntimeFolder()) removeRuntimeFolder();
    } else if (process.ppid !== this.#supervisor) post({ type: 'wake' });
    process.exit(RESTART);
  }
}
