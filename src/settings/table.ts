import * as z from 'zod/mini';
import { BLOCKED_STATES, STATES } from '../state/states.ts';
import { printable } from '../text/paint.ts';

// A schema is built only for a setting that the file holds, since every command pays for this table at its start.
function setting<Value>(
  schema: () => z.ZodMiniType<Value>,
  fallback: NoInfer<Value>,
  expects: string,
  about: string,
) {
  return { schema, fallback, expects, about };
}

const flag = (fallback: boolean, about: string) =>
  setting(() => z.boolean(), fallback, 'true or false', about);
const text = (fallback: string, about: string) => setting(() => z.string(), fallback, 'a string', about);
const list = (fallback: string[], about: string) =>
  setting(() => z.array(z.string().check(z.minLength(1))), fallback, 'a list of strings', about);
const style = (fallback: string, about: string) =>
  setting(() => z.string().check(z.regex(/^[\w#=, -]*$/)), fallback, 'a tmux style', about);
const amount = (fallback: number, min: number, max: number, about: string) =>
  setting(() => z.number().check(z.gte(min), z.lte(max)), fallback, `a number from ${min} to ${max}`, about);

function choice<const Choices extends readonly [string, ...string[]]>(choices: Choices, about: string) {
  return setting<Choices[number]>(() => z.enum(choices), choices[0], `one of ${choices.join(', ')}`, about);
}

// One that matches empty text would match every screen.
function isPattern(source: string): boolean {
  try {
    return !new RegExp(source).test('');
  } catch {
    return false;
  }
}
const pattern = () => z.string().check(z.refine(isPattern));

const ALERT_ROUTES = ['terminal', 'desktop', 'bell', 'picker', 'command'] as const;

const glyphSettings = Object.fromEntries(
  STATES.map((state) => [
    `glyphs.${state}`,
    setting<string | undefined>(
      () =>
        z.string().check(
          z.maxLength(12),
          z.refine((glyph) => printable(glyph) === glyph),
        ),
      undefined,
      'a short string',
      `Replaces the set's glyph for \`${state}\`.`,
    ),
  ]),
) as Record<`glyphs.${(typeof STATES)[number]}`, ReturnType<typeof setting<string | undefined>>>;

/** Every setting, by its dotted name in config.toml. docs/settings.md is made from it. */
export const SETTINGS = {
  'bar.layout': choice(
    ['auto', 'split', 'append', 'badges'],
    '`auto` is `split` on a stock bar and `append` on a changed one.',
  ),
  'bar.rows': setting(() => z.literal([1, 2]), 1, '1 or 2', 'How many rows `append` adds.'),
  'bar.borders': flag(false, "Shows each pane's goal on its border."),
  'badges.keep_done': flag(false, 'Keeps `done` until the next prompt, instead of clearing it on a visit.'),
  'badges.select_blocked': flag(true, 'Entering a window selects its blocked pane.'),
  'tabs.labels': flag(true, "A window that tmux names by itself is named by its agent's label."),
  'keys.next': list(
    ['a', 'N', 'M-a'],
    'Prefix keys for `next`. The first free one is bound; `[]` binds none.',
  ),
  'keys.pick': list(['A', 'g', 'M-g'], 'The same for `pick`.'),
  'summary.enabled': flag(true, 'When false, no summary is sent, saved or shown.'),
  'summary.exclude': setting(
    () => z.array(z.string().check(z.regex(/^(?:~$|~?\/)[^*$]*$/))),
    [],
    'a list of folders that start with / or ~, without * or $',
    'Folders, with all below them, where summaries are off.',
  ),
  'summary.backend': choice(
    ['auto', 'api', 'agent', 'none'],
    "`api` is Anthropic's API, for every agent. `agent` is the agent's own one-shot mode. `none` shows the summary made without a model.",
  ),
  'summary.model': text(
    '',
    'The Anthropic model. Empty means `claude-haiku-5-5`, or `haiku` for a one-shot.',
  ),
  'summary.base_url': setting(
    () => z.union([z.literal(''), z.url()]),
    '',
    'a URL',
    "Replaces the agent's own Anthropic base URL.",
  ),
  'summary.daily_calls': amount(1000, 0, 1_000_000, 'Model calls a day, over all panes and servers.'),
  'summary.refresh_minutes': amount(3, 0.01, 1440, 'How often a long turn is summarised again.'),
  'github.enabled': flag(true, 'When false, no request goes to GitHub.'),
  'github.hosts': setting(
    () => z.record(z.string(), z.url()),
    {},
    'a table of host names and API URLs',
    'Enterprise hosts, beyond those that `gh` and `GH_HOST` name.',
  ),
  'alerts.via': setting(
    () => z.array(z.enum(ALERT_ROUTES)),
    [],
    `a list of ${ALERT_ROUTES.join(', ')}`,
    'How to tell you of an agent that waits out of view.',
  ),
  'alerts.command': text('', 'The shell command for `command`. It gets the event as JSON on stdin.'),
  'alerts.delay_seconds': amount(2, 0, 3600, 'How long a state must last to cause an alert.'),
  'alerts.osc_6969': flag(false, 'Sends `done` and `await` to attached terminals as OSC 6969.'),
  'screen.commands': list([], 'More commands whose state is read from the screen.'),
  'screen.patterns': setting(
    () =>
      z.record(
        z.string(),
        z.partialRecord(
          z.enum([...BLOCKED_STATES, 'busy']),
          z.union([pattern(), z.array(pattern()).check(z.minLength(1))]),
        ),
      ),
    {},
    'a table for each command, with regular expressions for busy, permission, question or plan',
    "How a command's screen shows those states.",
  ),
  'watch.commands': list(
    [],
    'Commands, such as `ssh`, whose panes are watched for escape sequences while they run.',
  ),
  'glyphs.set': choice(['emoji', 'single', 'ascii'], '`single` is one cell wide.'),
  ...glyphSettings,
  'colors.summary': style('', 'The summary.'),
  'colors.attention': style('bold', 'The agent that needs you.'),
  'colors.others': style(
    'fg=colour254,bg=colour238',
    'The ground of the other agents, at the edge of the bar.',
  ),
  'colors.blocked': style(
    'fg=colour231,bg=colour160',
    'That ground while the agent that it names is blocked.',
  ),
  'colors.branch': style('', 'The branch.'),
  'colors.pr': style('', 'The pull request.'),
  'colors.pr_failing': style('fg=colour16,bg=colour217', 'A pull request with failing checks.'),
  'colors.context': style('', 'Context under 60%.'),
  'colors.context_high': style('fg=colour16,bg=colour223', 'Context from 60%.'),
  'colors.context_full': style('fg=colour16,bg=colour217', 'Context from 85%.'),
};

export type Settings = { [Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name]['fallback'] };

export const DEFAULT_SETTINGS = Object.fromEntries(
  Object.entries(SETTINGS).map(([name, { fallback }]) => [name, fallback]),
) as Settings;
