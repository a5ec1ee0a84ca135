// Files that are made from a table in the source. To write them again: npx vitest run generated --update
import { expect, test } from 'vitest';
import { pluginHooks } from '../src/hooks/claude/plugin.ts';
import { SETTINGS } from '../src/settings/table.ts';

test("the plugin's hooks are setup's", async () => {
  await expect(`${JSON.stringify(pluginHooks(), null, 2)}\n`).toMatchFileSnapshot(
    '../.claude-plugin/hooks.json',
  );
});

test('the settings reference is the settings table', async () => {
  const rows = Object.entries(SETTINGS).map(([name, { fallback, expects, about }]) => {
    const shown = fallback === undefined ? '' : `\`${JSON.stringify(fallback)}\``;
    return `| \`${name}\` | ${shown} | ${expects} | ${about} |`;
  });
  const page = [
    '# Settings reference',
    '',
    'Made from `src/settings/table.ts`. [Configuration](configuration.md) says where the file goes, with examples.',
    '',
    '| Setting | Default | Takes | Meaning |',
    '|---|---|---|---|',
    ...rows,
    '',
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../docs/settings.md');
});
