import { type Activity, badgeOf, hasQuestion, NO_ACTIVITY } from './activity.ts';
import { fromBeforeTurn, holdsBackDone, keepAges, without } from './background.ts';
import type { TimedEvent } from './events.ts';
import { liveStatusRead, screenRead, settle } from './live-status.ts';
import type { Wait } from './parts.ts';
import { isBlocked, MAIN_THREAD, type State } from './states.ts';

type Event<Type> = Extract<TimedEvent, { type: Type }>;

const QUEUED_START_MS = 400;

/** The state machine. It returns the same object when an event changes nothing. */
export function reduceActivity(activity: Activity, event: TimedEvent): Activity {
  if (isOutdated(activity, event)) return activity;
  switch (event.type) {
    case 'turnStarted':
      return startTurn(activity, event);
    case 'turnResumed':
      return moveTurn(activity, 'running', event.at);
    case 'turnEnded':
      return endTurn(activity, event);
    case 'turnFailed':
      return { ...moveTurn(activity, 'failed', event.at), failure: event.detail ?? activity.failure };
    case 'interrupted':
      return { ...moveTurn(activity, 'none', event.at), askedEarlier: false };
    case 'cameToRest':
      return activity.turn === 'running' ? moveTurn(activity, 'none', event.at) : activity;
    case 'asked':
      return ask(activity, event.wait, event.at);
    case 'called':
      return { ...activity, lastCall: event.dialog };
    case 'screenRead':
      return screenRead(activity, event);
    case 'reminded':
      return activity.liveStatus || activity.lastWait || activity.turn !== 'running'
        ? activity
        : ask(activity, event.wait, event.at);
    case 'answered':
      return answer(activity, event);
    case 'reviewerChosen':
      return { ...activity, automaticReviewer: event.automatic };
    case 'taskStarted':
      return { ...activity, tasks: [...without(activity.tasks, event.task.id), event.task] };
    case 'taskEnded':
      return endTask(activity, event);
    case 'loopsChanged':
      return { ...activity, loops: keepAges(event.loops, activity.loops) };
    case 'loopStarted':
      return { ...activity, loops: [...without(activity.loops, event.loop.id), event.loop] };
    case 'loopEnded':
      return { ...activity, loops: without(activity.loops, event.id) };
    case 'declared':
      return declared(event);
    case 'liveStatusRead':
      return liveStatusRead(activity, event.liveStatus, event.at);
    case 'tick':
      return settle(dropQueued(activity, event.at), event.at);
    case 'suspended':
      return activity.suspended === event.suspended ? activity : { ...activity, suspended: event.suspended };
    case 'visited':
      return visit(activity, event);
    case 'markedRead':
      return markRead(activity);
    case 'markedUnread':
      return markUnread(activity, event.at);
    case 'checksChanged':
      return activity.failedCheck === event.failed ? activity : { ...activity, failedCheck: event.failed };
    case 'historyRead':
      return { ...markRead(activity), turnAt: event.at };
    case 'stepped':
      return activity.turn === 'running' ? withAsksUser(activity, false) : activity;
    case 'replied':
      return withAsksUser(activity, event.question !== undefined);
    case 'summarized':
      return event.final && isCurrent(activity, event) && hasEnded(activity)
        ? withAsksUser(activity, event.asksUser)
        : activity;
    default:
      return activity;
  }
}

/** Whether a summary is about the turn that the pane is in now. */
export function isCurrent(activity: Activity, summary: Event<'summarized'>): boolean {
  const finished = activity.turn !== 'running';
  return summary.turn === activity.turnId && summary.final === finished;
}

function isOutdated({ turn, turnAt }: Activity, event: TimedEvent): boolean {
  if (!event.trailing || event.type === 'reviewerChosen') return false;
  // A turn's last words are written before it ends, and can be read after.
  if (event.type === 'replied') return turn === 'none' || turn === 'failed';
  // The transcript words an error better than some hooks do.
  if (event.type === 'turnFailed' && turn === 'failed') return false;
  if (event.type === 'turnEnded' && turn !== 'running' && turn !== 'stopped') return true;
  return event.at < turnAt;
}

// A subagent's dialog stays open whatever the main thread does.
function moveTurn(activity: Activity, turn: Activity['turn'], at: number): Activity {
  const waits = activity.waits.filter((wait) => wait.thread !== MAIN_THREAD);
  const forgotten = { failure: undefined, lastCall: undefined, dialog: undefined };
  return { ...activity, ...forgotten, turn, turnAt: at, waits, queued: false, asksUser: false };
}

function startTurn(activity: Activity, event: Event<'turnStarted'>): Activity {
  const turnId = event.turn ?? activity.turnId;
  // A prompt typed during a turn joins that turn.
  if (activity.turn === 'running')
    return {
      ...activity,
      turnId,
      turnAt: event.at,
      queued: activity.queued || event.queues === true,
      askedEarlier: event.automatic && activity.askedEarlier,
    };
  return {
    ...moveTurn(activity, 'running', event.at),
    turnId,
    lastWait: undefined,
    isUnread: undefined,
    failedCheck: event.automatic ? activity.failedCheck : undefined,
    askedEarlier: event.automatic && hasQuestion(activity),
    ...fromBeforeTurn(activity, event.at, event.automatic),
  };
}

function endTurn(activity: Activity, event: Event<'turnEnded'>): Activity {
  const tasks = keepAges(event.tasks ?? activity.tasks, activity.tasks);
  const loops = keepAges(event.loops ?? activity.loops, activity.loops);
  const ended = moveTurn(activity, holdsBackDone({ tasks, loops }) ? 'held' : 'ended', event.at);
  const { turnId, queued, asksUser } = activity;
  return { ...ended, turnId: event.turn ?? turnId, queued, asksUser, tasks, loops };
}

function hasEnded({ turn }: Activity): boolean {
  return turn === 'ended' || turn === 'seen' || turn === 'held';
}

function withAsksUser(activity: Activity, asksUser: boolean): Activity {
  return activity.asksUser === asksUser ? activity : { ...activity, asksUser };
}

function markRead(activity: Activity): Activity {
  if (activity.turn === 'running' || activity.turn === 'stopped') return activity;
  return {
    ...activity,
    turn: activity.turn === 'ended' ? 'seen' : activity.turn === 'failed' ? 'none' : activity.turn,
    asksUser: false,
    askedEarlier: false,
    failedCheck: undefined,
    isUnread: undefined,
  };
}

function markUnread(activity: Activity, at: number): Activity {
  if (activity.turn === 'running' || activity.turn === 'failed') return activity;
  return { ...activity, turn: 'ended', turnAt: at, isUnread: true };
}

function dropQueued(activity: Activity, now: number): Activity {
  const isOver =
    activity.queued && activity.turn !== 'running' && Math.abs(now - activity.turnAt) > QUEUED_START_MS;
  return isOver ? { ...activity, queued: false } : activity;
}

function endTask(activity: Activity, { id, cancelled }: Event<'taskEnded'>): Activity {
  const tasks = without(activity.tasks, id);
  const waits = activity.waits.filter((wait) => wait.thread !== id);
  const wasLast = tasks.length < activity.tasks.length && !holdsBackDone({ tasks, loops: activity.loops });
  const turn = activity.turn === 'held' && wasLast && !cancelled ? 'ended' : activity.turn;
  return { ...activity, tasks, waits, turn };
}

function ask(activity: Activity, wait: Wait, at: number): Activity {
  if (activity.automaticReviewer && wait.kind === 'permission') return { ...activity, lastWait: wait };
  const others = activity.waits.filter(({ thread }) => thread !== wait.thread);
  return { ...activity, waits: [...others, { ...wait, at }], lastWait: wait, dialog: undefined };
}

function answer(activity: Activity, { thread, details, at }: Event<'answered'>): Activity {
  const isAnswered = (wait: Activity['waits'][number]) =>
    wait.thread === thread && wait.at <= at && (!details || !wait.detail || details.includes(wait.detail));
  if (!activity.waits.some(isAnswered))
    return activity.lastCall ? { ...activity, lastCall: undefined } : activity;
  return { ...activity, waits: activity.waits.filter((wait) => !isAnswered(wait)), lastCall: undefined };
}

function declared({ state, detail, untilLeft, at }: Event<'declared'>): Activity {
  const turns: Partial<Record<State, Activity['turn']>> = {
    working: 'running',
    done: 'ended',
    error: 'failed',
  };
  return {
    ...NO_ACTIVITY,
    turn: turns[state] ?? 'none',
    turnAt: at,
    failure: detail,
    waits: isBlocked(state) ? [{ thread: MAIN_THREAD, kind: state, detail, untilLeft, at }] : [],
    tasks: state === 'background' ? [{ id: state, kind: 'other' }] : [],
    loops: state === 'loop' ? [{ id: state }] : [],
  };
}

// News of a visit takes a moment to arrive. A gap of over a few seconds is a jump of the clock.
function endedAfter({ turnAt }: Activity, at: number): boolean {
  return turnAt > at && turnAt - at < 5000;
}

function visit(activity: Activity, { left, keepDone, at }: Event<'visited'>): Activity {
  const waits = activity.waits.filter((wait) => !(left && wait.untilLeft));
  const next = { ...activity, waits, failedCheck: undefined };
  const isKept = keepDone || (left && activity.isUnread) || endedAfter(activity, at);
  const isSeen = !isKept && activity.turn === 'ended' && badgeOf(next).state === 'done';
  return isSeen ? { ...next, turn: 'seen', isUnread: undefined } : next;
}
