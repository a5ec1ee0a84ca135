import { DRAIN } from '../wiring/entry.ts';
import { groupsByEvent } from '../wiring/hook-groups.ts';
import { hooks } from './hooks.ts';

const ROOT = '"$CLAUDE_PLUGIN_ROOT"';

// With both routes installed, setup's hooks do the work.
const UNLESS_SET_UP = `grep -qs 'paneline/app.\\{0,2\\}/sh/' "\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json" && ${DRAIN}; `;

/** The content of .claude-plugin/hooks.json. A plugin is not built when it is installed, so its first start does that. */
export function pluginHooks() {
  const groups = groupsByEvent('claude', hooks, ROOT, { guard: UNLESS_SET_UP });
  const command = `${UNLESS_SET_UP}[ -n "$TMUX" ] && /bin/sh ${ROOT}/paneline.tmux >/dev/null 2>&1; ${DRAIN}`;
  groups.SessionStart?.push({ hooks: [{ type: 'command', command, async: true }] });
  return { hooks: groups };
}
