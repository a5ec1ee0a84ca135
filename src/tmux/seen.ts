// The one definition of what a person can see. Clearing, alerts and the bar all use it.
import { both, either, type Format, variable } from './format.ts';

/** For a client. A terminal counts as focused until it says otherwise, which it does only with focus-events on. */
export const IS_WATCHED: Format = both(
  '#{m:*focused*,#{client_flags}}',
  '#{?#{m/r:control-mode|suspended,#{client_flags}},0,1}',
);

/** For a pane. */
export const IS_UNCOVERED: Format = either(variable('pane_active'), '#{!=:#{window_zoomed_flag},1}');
