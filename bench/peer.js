// dop-amine/tmux-claude-status, from a checkout that the caller supplies.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function peerAt(checkout) {
  const plugin = join(checkout, 'claude-plugin');
  const table = readFileSync(join(plugin, 'hooks/hooks.json'), 'utf8').replace(
    /\$\{CLAUDE_PLUGIN_ROOT\}/g,
    plugin,
  );
  return (box) => {
    box.write('.claude/settings.json', {
      ...JSON.parse(box.read('.claude/settings.json') || '{}'),
      hooks: JSON.parse(table).hooks,
    });
    box.tmux('run-shell', join(checkout, 'claude-status.tmux'));
  };
}
