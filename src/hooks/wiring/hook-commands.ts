// The shell commands that an agent runs as hooks. Each stays silent and succeeds when paneline is gone.
import { DRAIN } from './entry.ts';

export interface Hook {
  event: string;
  matcher?: string;
  /** The agent does not wait for it, so it can arrive out of order. */
  async?: boolean;
  /** The agent runs it as it exits or is interrupted, and gives it less time. */
  hasShortTimeout?: boolean;
  /** Also renew the summary, branch and pull request: every time, or when a long turn is due for it. */
  refresh?: 'always' | 'if-due';
}

export interface HookSet {
  events: Hook[];
  /** The variable in which a hook gets the agent's pid. Without one, the hook's parent is taken for the agent. */
  pidVariable?: string;
  /** A hook's TMUX is that of the agent's pane. Otherwise each hook goes to every tmux server. */
  inheritsPaneTmux?: boolean;
  /** The refresh is an async hook of its own. Otherwise the forwarder starts it in the background. */
  refreshesInAsyncHook?: boolean;
}

export interface HookCommand {
  command: string;
  seconds: number;
  async?: boolean;
}

const FORWARD_SECONDS = 10;
const SHORT_SECONDS = 3;
const REFRESH_SECONDS = 30;

/** `app` is the package as a shell word. */
export function commandsFor(agent: string, hooks: HookSet, hook: Hook, app: string): HookCommand[] {
  const isSeparate = hooks.refreshesInAsyncHook && hook.refresh === 'always';
  const refresh =
    hook.refresh && !isSeparate ? { always: ' refresh', 'if-due': ' refresh-if-due' }[hook.refresh] : '';
  const [script, pid] = hooks.inheritsPaneTmux
    ? ['forward', ` "$${hooks.pidVariable ?? 'PPID'}"`]
    : ['broadcast', ''];
  const send = {
    command: `[ -r ${app}/sh/${script} ] || ${DRAIN}; exec /bin/sh ${app}/sh/${script} ${agent}${pid}${refresh}`,
    seconds: hook.hasShortTimeout ? SHORT_SECONDS : FORWARD_SECONDS,
    async: hook.async,
  };
  if (!isSeparate) return [send];
  // The pause keeps Node's start from taking the CPU while the badge is on its way.
  const command = `[ -n "$TMUX" ] && sleep 0.1 && /bin/sh ${app}/sh/launch refresh ${agent} >/dev/null 2>&1; ${DRAIN}`;
  return [send, { command, seconds: REFRESH_SECONDS, async: true }];
}
