// The task tools keep each item as <config dir>/tasks/<conversation>/N.json.
import { join } from 'node:path';
import { asFields, parseJson } from '../../text/json.ts';
import type { SideFiles } from '../adapter.ts';
import { checklistOf } from '../steps.ts';

export const taskList: SideFiles = {
  paths(transcript, conversation, files) {
    const folder = join(transcript, '../../../tasks', conversation);
    const names = files.namesIn(folder).filter((name) => /^\d+\.json$/.test(name));
    return names
      .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
      .map((name) => join(folder, name));
  },

  read(paths, _, files) {
    const checklist = checklistOf(paths.map((path) => asFields(parseJson(files.readText(path) ?? ''))));
    // By when it was written, so that a list which an earlier turn left is not taken for this one's.
    const at = Math.max(0, ...paths.map((path) => files.stat(path)?.mtimeMs ?? 0));
    return [{ type: 'checklistChanged', checklist, at, trailing: paths.length > 0 }];
  },
};
