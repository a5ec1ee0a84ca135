import { reportConversation } from '../../src/hooks/opencode/reporter.ts';
import { fakeOpenCode } from '../support/fake-opencode.js';
import { readTrace } from '../support/fixtures.js';
import { startPipeline } from '../support/pipeline.js';

const TRANSCRIPT = '/config/projects/p/s.jsonl';
// A state this brief is over before anyone can read it.
const GLIMPSE_MS = 130;

/** Does what a recorded client did, at the same times, and returns the states that a user would have seen. */
export function playTrace(folder, name, keep = () => true) {
  const [agent] = folder.split('-');
  const rows = readTrace(`${folder}/${name}`);
  const { outside, published, launch, hook, setTitle, wait } = startPipeline(rows[0].at - 10);
  const { pane, pid } = launch([agent]);
  const tui = fakeOpenCode();
  if (agent === 'opencode') {
    tui.show(rows.find(({ event }) => event).event.properties.sessionID);
    reportConversation(tui.api, (payload) => hook(agent, payload, pid));
  }
  for (const row of rows.filter(keep)) {
    wait(Math.max(0, row.at - Date.now()));
    if (row.hook) hook(agent, { session_id: 's', transcript_path: TRANSCRIPT, ...row.hook }, pid);
    if (row.line) outside.append(TRANSCRIPT, `${JSON.stringify(row.line)}\n`);
    if (row.session) outside.write(`/config/sessions/${pid}.json`, JSON.stringify(row.session));
    if (row.title !== undefined) setTitle(pane, row.title);
    if (row.event) tui.emit(row.event);
  }
  wait(3000);
  return statesSeen(published).slice(1).join(' ');
}

function statesSeen(published) {
  const withoutRepeats = (list) =>
    list.filter(({ after }, index) => after?.state !== list[index - 1]?.after?.state);
  const spans = withoutRepeats(published);
  const lasting = spans.filter(({ at }, index) => index === 0 || !(spans[index + 1]?.at - at <= GLIMPSE_MS));
  return withoutRepeats(lasting).map(({ after }) => after?.state);
}
