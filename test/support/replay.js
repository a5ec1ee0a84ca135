import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findAgent } from '../../src/hooks/agents.ts';
import { Follower } from '../../src/hooks/opencode/follower.ts';
import { liveStatusByTitle } from '../../src/service/sources/titles.ts';
import { newPane, reduce } from '../../src/state/pane.ts';
import { ROOT } from './sandbox.js';

export const fixture = (name) => join(ROOT, 'test/fixtures', name);

const TICK_MS = 200;
// A state this brief is over before anyone can read it.
const GLIMPSE_MS = 130;

/** Plays a trace through an adapter and the state machine, and returns the states that a user would have seen. */
export function replay(folder, name, { keep = () => true, scratch } = {}) {
  const agent = findAgent(folder.split('-')[0]);
  const rows = readFileSync(fixture(`${folder}/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);
  const followOpenCode = openCodeReader(rows);
  let now = rows[0].at - 10;
  let pane = newPane({ id: '%0', agent: agent.name }, now);
  const spans = [{ state: 'idle', from: 0 }];
  const apply = (event) => {
    pane = reduce(pane, { at: now, ...event });
    if (pane.state !== spans.at(-1).state) spans.push({ state: pane.state, from: now });
  };

  function eventsOf({ hook, session, line, title, event }) {
    if (hook) return agent.readHook({ session_id: 's', ...hook })?.events ?? [];
    if (line) return agent.transcript.events(JSON.stringify(line));
    if (event) return agent.readHook({ session: 's', events: followOpenCode(event) }).events;
    if (title !== undefined)
      return [
        {
          type: 'liveStatusRead',
          witness: liveStatusByTitle(agent, signsOf(agent, title), !!pane.activity.witness),
        },
      ];
    writeFileSync(scratch, JSON.stringify(session));
    return agent.sessionFile.read(scratch).events;
  }

  for (const row of [...rows.filter(keep), { at: rows.at(-1).at + 3000 }]) {
    for (now += TICK_MS; now < row.at; now += TICK_MS) apply({ type: 'tick' });
    now = row.at;
    if (Object.keys(row).length > 1) eventsOf(row).forEach(apply);
  }
  const seen = spans.filter(
    ({ from }, index) => (spans[index + 1]?.from ?? Number.POSITIVE_INFINITY) - from > GLIMPSE_MS,
  );
  return seen
    .map(({ state }) => state)
    .filter((state, index, all) => state !== all[index - 1])
    .slice(1)
    .join(' ');
}

function signsOf({ name, titles }, title) {
  const matching = Object.entries(titles).filter(
    ([sign, pattern]) => sign !== 'lag' && new RegExp(pattern).test(title),
  );
  return matching.map(([sign]) => `${name}.${sign}`);
}

function openCodeReader(rows) {
  const sessions = rows.flatMap(({ event }) => event?.properties ?? []);
  const rootOf = (id) => sessions.find(({ info }) => info?.id === id)?.info.parentID ?? id;
  const follower = new Follower(sessions[0]?.sessionID, rootOf);
  return (event) => follower.follow(event);
}
