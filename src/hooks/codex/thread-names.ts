// session_index.jsonl gets a line when Codex names a conversation, and another each time that the user does.
import { asFields, asText, parseJson } from '../../text/json.ts';
import type { SideFiles } from '../adapter.ts';

const RECENT_BYTES = 512 << 10;

export const threadNames: SideFiles = {
  paths: (transcript) => [
    transcript.replace(/sessions\/\d+\/\d+\/\d+\/[^/]+$|[^/]+$/, 'session_index.jsonl'),
  ],

  read([path = ''], conversation, files) {
    const size = files.stat(path)?.size;
    const lines = size ? `${files.readRange(path, Math.max(0, size - RECENT_BYTES), size)}`.split('\n') : [];
    const [title, ...names] = lines
      .filter((line) => line.includes(conversation))
      .flatMap((line) => asText(asFields(parseJson(line)).thread_name) ?? []);
    return [{ type: 'named', title, name: names.findLast((name) => name !== title), at: 0 }];
  },
};
