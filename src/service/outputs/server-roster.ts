import { contained } from '../../ipc/faults.ts';
import { keyOf } from '../../recent/conversations.ts';
import { launchedKey } from '../../recent/launch.ts';
import { isResumable } from '../../recent/record.ts';
import { RollCall } from '../../recent/roll-call.ts';
import { loadRoster, presentServer, saveRoster, touchRoster } from '../../recent/rosters.ts';
import type { Pane } from '../../state/pane.ts';
import { isAlive } from '../../system/process/processes.ts';
import { serverPid } from '../../tmux/server.ts';

/** Keeps this server's roster true, for `resume --all` after the server has ended. */
export class ServerRoster {
  readonly #server = presentServer();
  /** Undefined while it has no roster. A server that has had no conversation must not hide the one before it. */
  #saved = this.#server && loadRoster(this.#server);
  readonly #rollCall = new RollCall(this.#saved ?? []);
  /** By the agent's pid, what `resume` started it for. Without /proc, asking starts a process. */
  #launched = new Map<number, string | undefined>();

  constructor() {
    process.on('exit', () => contained(() => this.#server && touchRoster(this.#server)));
  }

  get isWaiting(): boolean {
    return this.#rollCall.isWaiting;
  }

  /** `hasNews` means that a conversation has been saved, which the roster must last as long as. */
  update(panes: Pane[], hasNews: boolean, now: number): void {
    // What ends after the server has ended was live until then.
    if (!this.#server || !isAlive(serverPid())) return;
    const inConversation = new Set(panes.filter(({ conversation }) => conversation).map(({ pid }) => pid));
    const keys = this.#rollCall.take(this.#liveAmong(panes), inConversation, now);
    if (!hasNews && (!this.#saved || keys.join() === this.#saved.join())) return;
    saveRoster(this.#server, keys);
    this.#saved = keys;
  }

  /** By each live conversation's key, its process. */
  #liveAmong(panes: Pane[]): Map<string, number> {
    // A daemon's job that is only in a list had no window of its own.
    const shown = panes.filter(
      (pane) => isResumable(pane) && pane.summariesOn && !(pane.job && pane.isBehind),
    );
    const unnamed = shown.filter(
      ({ conversation, formerConversation }) => !conversation && !formerConversation,
    );
    const known = this.#launched;
    this.#launched = new Map(
      unnamed.map(({ pid, panePid }) => [pid, known.has(pid) ? known.get(pid) : launchedKey(panePid)]),
    );
    return new Map(
      shown.flatMap(({ agent, conversation, pid }) => {
        const key = conversation ? keyOf({ agent, id: conversation }) : this.#launched.get(pid);
        return key ? [[key, pid]] : [];
      }),
    );
  }
}
