// Every tmux option that paneline sets for itself. The scripts in sh/ name a few of them too.
import { type Format, variable } from './format.ts';

// The formats, `pid` and what is drawn of the whole server are the server's options (`set -s`), since a format looks
// there first. The rest belong to a pane or a window, or else are global.

/** By the option's full name. An empty value means an unset option. */
export type OptionValues = Record<string, string>;

type FixedOption =
  // Set by the scripts.
  | 'sh' // The folder of the scripts.
  | 'path' // The PATH for commands that tmux runs.
  | 'owner' // The pid of the one sh/serve that may run a service.
  // The service's own records.
  | 'pid' // The service's pid, while it runs. Without it the formats draw nothing.
  | 'loaded' // Set once the bar and the keys are in place.
  | 'queue' // The waits that next can go to, most urgent first.
  | 'answer' // The token of doctor's last ping.
  | 'changes' // The user's bar options that the layout replaced.
  | 'bar_seen' // The bar options as last seen, to notice a theme changing them.
  | 'bar_read' // The bar options as last read, so that no layout is applied over a change made meanwhile.
  | 'title_signs' // The format that tests a title against the agents' patterns.
  | 'agent_signs' // By pane, the same for its own agent's patterns alone, which is quicker.
  | 'title' // By pane, the last result of those formats.
  | 'view' // The last change of zoom or focus that the service was told of.
  // Set by commands.
  | 'jumped' // Set while next or pick moves a client, which then keeps the pane that they chose.
  | 'round' // The waits that next has been to.
  | 'watcher' // By pane, the pid of the reader that watch started.
  // What is drawn of each pane.
  | 'agent' // Set when it holds an agent.
  | 'rank' // The urgency of the pane's badge.
  | 'glyph' // That badge.
  | 'waits' // Set when it needs the user.
  | 'goal' // Its goal.
  | 'goal_sentence' // The same with a full stop.
  | 'summary' // Its goal, its progress and the age of its step.
  | 'progress' // Its progress alone and with short paths, for a narrow row.
  | 'age' // That age alone.
  | 'label' // Its label.
  | 'tab' // Its label as a window's name, unless the settings say no.
  | 'branch' // Its branch.
  | 'short_branch' // The same as it is drawn in a narrow row.
  | 'branch_is_cut' // Set when that is cut.
  | 'after_branch' // What is drawn after that.
  | 'from_pr' // What is drawn where the branch has no room.
  | 'from_context' // And where the pull request has none.
  | 'pr' // Its pull request.
  | 'context' // The context that it has used.
  // What is drawn of each window.
  | 'badge' // The glyphs of its panes.
  // What is drawn of the whole server.
  | 'seen_in' // The window of the agent that most needs the user.
  | 'others' // Set when there is anything to draw of that.
  | 'counts' // How many agents are in each state.
  | 'top_count' // The first of those.
  | 'limit' // A usage limit that is nearly reached.
  | 'limit_ends' // When that is reset, in seconds.
  | 'waiting' // How many agents need the user.
  | 'clock' // A format for the time in seconds.
  | `${'summary' | 'branch' | 'attention' | 'others'}_style` // The colours of those parts.
  // Formats that other formats expand.
  | 'row1' // The first row of the bar, for `paneline render`.
  | 'row2' // Its second row.
  | 'tree' // A line of tmux's own list of sessions and windows.
  | 'split_head' // The split layout's part of tmux's first row.
  | 'split_row' // Its second row.
  | 'only_row' // The append layout's single row.
  | 'upper_row' // The first of its two rows.
  | 'lower_row'; // The second of them.

/** What is kept of each of the two agents that the bar may name. */
export type WaitField = 'pane' | 'request' | 'since' | 'ground' | 'session' | `${'who' | 'short'}${string}`;

/** Beside those above, the glyph of each rank, the stages of the formats, and the fields of each waiting agent. */
export type OwnOption = FixedOption | `${'glyph' | 's'}${number}` | `wait${string}_${WaitField}`;

export const own = (name: OwnOption): string => `@_paneline_${name}`;
export const ownValue = (name: OwnOption): Format => variable(own(name));

export const SERVICE_RUNS = ownValue('pid');

/** The formats that users may put in their own. docs/wiring.md describes them. */
export type Fragment =
  | 'badge'
  | 'glyph'
  | 'label'
  | 'goal'
  | 'summary'
  | 'branch'
  | 'pr'
  | 'context'
  | 'attention'
  | 'counts'
  | 'limit'
  | 'session_badge';

export const fragment = (name: Fragment): string => `@paneline_${name}`;

/** Click ranges that start with this end in a pane id. */
export const CLICK_RANGE = 'paneline';
