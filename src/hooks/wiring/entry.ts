// The shell commands that go into other programs' config. Each stays silent and succeeds when paneline is gone.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { appLink } from '../../system/paths.ts';
import type { Fields } from '../../text/json.ts';
import { shellQuote, singleQuote } from '../../text/quote.ts';
import type { Adapter, Hook } from '../adapter.ts';

// A path that needs quotes has them after `app`. The user's own commands may name other files of the package.
const ENTRY = /paneline\/app['\\]*\/(?:sh\/(?:forward|broadcast|launch refresh)|dist\/[\w-]+-plugin\.js)/;

/** Entries are recognised by the file that they run rather than by a comment, which other tools strip. */
export function hasEntry(text: string): boolean {
  // Some programs escape every slash when they save JSON.
  return ENTRY.test(text.replaceAll('\\/', '/'));
}

const FORWARD_SECONDS = 10;
// Agents give a hook less time while they exit.
const EXIT_SECONDS = 3;
const REFRESH_SECONDS = 30;

// An agent reports a hook that closes its input early as failed.
export const DRAIN = 'exec cat >/dev/null';

/** The package as a shell word. With $HOME, dotfiles stay right on another machine. */
export function appWord(portable = true): string {
  const rest = portable && appWithinHome();
  return rest ? `"$HOME"${shellQuote(rest)}` : shellQuote(appLink());
}

/** The package as a path in OpenCode's config. */
export function appPath(portable = true): string {
  // OpenCode pastes the value into the JSON unescaped, and drops the whole file if that breaks it.
  const rest = portable && JSON.stringify(homedir()) === `"${homedir()}"` && appWithinHome();
  return rest ? `{env:HOME}${rest}` : appLink();
}

function appWithinHome(): string | undefined {
  const home = join(homedir(), '/');
  return appLink().startsWith(home) ? appLink().slice(home.length - 1) : undefined;
}

/** The `hooks` object of an agent's config. `guard` can end each command early. */
export function hookTable(agent: Adapter, app: string, guard = ''): Record<string, Fields[]> {
  const scale = agent.wiring.timeoutUnit === 'ms' ? 1000 : 1;
  const entries = (agent.wiring.hooks ?? []).map((hook) => {
    const handlers = commandsFor(agent, hook, app).map(({ command, seconds, async }) => ({
      type: 'command',
      command: guard + command,
      timeout: seconds * scale,
      ...(async && { async }),
    }));
    return [hook.event, [{ ...(hook.matcher && { matcher: hook.matcher }), hooks: handlers }]];
  });
  return Object.fromEntries(entries);
}

function commandsFor({ name, pidVariable }: Adapter, { event, refresh, async }: Hook, app: string) {
  const mode = refresh ? { always: ' refresh', 'if-due': ' refresh-if-due' }[refresh] : '';
  const send = (script: string, args: string) => ({
    command: `[ -r ${app}/sh/${script} ] || ${DRAIN}; exec /bin/sh ${app}/sh/${script} ${args}`,
    seconds: event === 'SessionEnd' || event === 'Interrupt' ? EXIT_SECONDS : FORWARD_SECONDS,
    async,
  });
  if (!pidVariable) return [send('broadcast', name + mode)];
  if (refresh !== 'always') return [send('forward', `${name} "$${pidVariable}"${mode}`)];
  // The pause keeps Node's start from taking the CPU while the badge is on its way.
  const command = `[ -n "$TMUX" ] && sleep 0.1 && /bin/sh ${app}/sh/launch refresh ${name} >/dev/null 2>&1; ${DRAIN}`;
  return [send('forward', `${name} "$${pidVariable}"`), { command, seconds: REFRESH_SECONDS, async: true }];
}

/** There is one statusLine, so the user's own command runs after ours, with the same input. */
export function statusLineCommand(app: string, theirs: string | undefined): string {
  const forward = `${app}/sh/forward`;
  const send = `[ ! -r ${forward} ] || exec /bin/sh ${forward} statusline "$CLAUDE_PID"`;
  if (theirs === undefined) return `${send}; ${DRAIN}`;
  return `set -- ${singleQuote(theirs)}; ${send} chain "$1"; exec /bin/sh -c "$1"`;
}

const PATH_WORD = String.raw`(?:"\$HOME")?(?:'(?:[^']|'\\'')*'|[^\s']*)/sh/forward`;
const SEND = String.raw`\[ ! -r ${PATH_WORD} ] \|\| exec /bin/sh ${PATH_WORD} statusline "\$CLAUDE_PID"`;
const OUR_STATUS_LINE = new RegExp(
  String.raw`^(?:${SEND}; ${DRAIN}|set -- '((?:[^']|'\\'')*)'; ${SEND} chain "\$1"; exec /bin/sh -c "\$1")$`,
);

/** Undefined for any command that `statusLineCommand` did not make, even one that has been wrapped around ours. */
export function parseStatusLine(command: string): { theirs?: string } | undefined {
  const match = command.match(OUR_STATUS_LINE);
  return match ? { theirs: match[1]?.replaceAll(`'\\''`, "'") } : undefined;
}
