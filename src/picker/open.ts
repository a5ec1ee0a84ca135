import type { Settings } from '../settings/table.ts';
import { drawFrame, listWidth } from './frame.ts';
import { Roster } from './roster.ts';
import { Terminal } from './terminal.ts';

/** Draws the list, and only then loads the search, the keys, the preview and git. Resolves when it is closed. */
export async function openPicker(settings: Settings, stays: boolean): Promise<void> {
  const terminal = new Terminal();
  const roster = new Roster(settings);
  const { size } = terminal;
  const scene = {
    all: roster.entries,
    matches: roster.entries,
    columns: roster.columnsFor(listWidth(size)),
    selected: 0,
    top: 0,
    query: { before: '', after: '' },
    stays,
  };
  terminal.show(drawFrame(scene, size, settings));
  const { Picker } = await import('./picker.ts');
  await new Picker({ terminal, roster, settings, stays }).run();
}
