// The second view of the preview: the turns since the user last looked.
import { currentPanes, snapshotFile } from '../ipc/snapshot.ts';
import { presentTurn, turnsSinceSeen } from '../state/history.ts';
import type { Pane } from '../state/pane.ts';
import type { PastTurn } from '../state/parts.ts';
import { inFront } from '../state/several.ts';
import { fileStamp } from '../system/read.ts';
import { formatAge, formatClock } from '../text/display.ts';
import { blank, joined, type Line, padEnd, type Style, styled, widthOf, wrap } from './spans.ts';
import { BAD, BRIGHT, BUSY, FAINT, GOOD, WAITING } from './theme.ts';

const ENDINGS: Record<PastTurn['ending'], [string, Style]> = {
  running: ['working', BUSY],
  done: ['done', GOOD],
  question: ['asked', WAITING],
  error: ['failed', BAD],
  interrupted: ['stopped', FAINT],
};
const WORD_WIDTH = 8;

export class History {
  #records: Pane[] = [];
  #stamp: string | undefined;

  update(): void {
    const stamp = fileStamp(snapshotFile());
    if (stamp !== this.#stamp) [this.#stamp, this.#records] = [stamp, currentPanes()];
  }

  draw(pane: string, width: number): Line[] {
    const records = this.#records.filter(({ id }) => id === pane);
    const turns = records.flatMap(turnsSinceSeen).sort((a, b) => a.startedAt - b.startedAt);
    const news = [
      ...turns.map((turn) => drawTurn(turn, width)),
      ...records.filter(hasFailedCheck).map((record) => drawFailedCheck(record, width)),
    ];
    if (news.length > 0) return news.flatMap((rows, index) => [...(index ? [[]] : []), ...rows]);
    const front = inFront(records) ?? records[0];
    const last = front && presentTurn(front);
    const words = last ? 'Nothing new since you last looked. The last turn was:' : 'No turn is known yet.';
    return [...wrap(styled(words, FAINT), width, true), ...(last ? drawTurn(last, width) : [])];
  }
}

function drawTurn({ startedAt, endedAt, prompt, outcome, ending }: PastTurn, width: number): Line[] {
  const [word, style] = ENDINGS[ending];
  const took = startedAt ? styled(`(${formatAge((endedAt ?? Date.now()) - startedAt)})`, FAINT) : [];
  const start = timeOf(startedAt);
  const end = timeOf(endedAt);
  const timeWidth = Math.max(widthOf(start), widthOf(end)) + 2;
  const row = (time: Line, label: Line, text: Line) =>
    hanging([...padEnd(time, timeWidth), ...padEnd(label, WORD_WIDTH)], text, width);
  return [
    ...row(start, styled(prompt ? 'you' : 'began', FAINT), styled(prompt, BRIGHT)),
    ...row(end, styled(word, style), joined([styled(outcome), took])),
  ];
}

// While the agent works or has failed itself, `since` is not the time of the check.
const hasFailedCheck = ({ state, activity }: Pane) =>
  state === 'error' && activity.turn !== 'failed' && activity.failedCheck !== undefined;

function drawFailedCheck({ since, detail }: Pane, width: number): Line[] {
  const lead = [...timeOf(since), ...blank(2), ...padEnd(styled('check', BAD), WORD_WIDTH)];
  return hanging(lead, styled(detail), width);
}

function timeOf(time: number | undefined): Line {
  if (!time) return [];
  const day = new Date(time).toDateString();
  const date = day === new Date().toDateString() ? '' : `${day.slice(4, 10)} `;
  return styled(date + formatClock(time).slice(0, 5), FAINT);
}

function hanging(lead: Line, text: Line, width: number): Line[] {
  const indent = widthOf(lead);
  return wrap(text, width - indent, true).map((row, index) => [...(index ? blank(indent) : lead), ...row]);
}
