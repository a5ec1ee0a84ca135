// Work that outlives a turn, and whether the turn's result has to wait for it.
import type { Activity } from './activity.ts';
import type { Loop, Task } from './parts.ts';

type Background = Pick<Activity, 'tasks' | 'loops'>;

export function holdsBackDone({ tasks, loops }: Background): boolean {
  const isAwaited = ({ old, isEndless, kind }: Activity['tasks'][number]) =>
    !old && !isEndless && kind !== 'teammate';
  return tasks.some(isAwaited) || loops.some((loop) => !loop.old);
}

/** The same work as a turn that starts at `at` finds it. */
export function fromBeforeTurn({ tasks, loops }: Background, at: number, automatic = false): Background {
  // A loop that is due started this turn, and its every tick is not news to the user.
  const isDue = (dueAt = Number.POSITIVE_INFINITY) => dueAt <= at + 1000;
  return {
    // One task's end wakes the agent, and is not the end of the others.
    tasks: tasks.map((task) => ({ ...task, old: task.old || !automatic })),
    loops: loops
      .filter((loop) => loop.recurring || !isDue(loop.dueAt))
      .map((loop) => ({ ...loop, old: !isDue(loop.dueAt) })),
  };
}

/** What belongs to the process rather than to the conversation, and so is still there in the next one. */
export function ofProcess({ tasks, loops, liveStatus }: Activity): Background {
  // The hooks of a subagent may still name the old conversation, so only a live status would tell of its end.
  return { tasks: tasks.filter(({ kind }) => kind === 'shell' || liveStatus?.says === 'busy'), loops };
}

export function keepAges<Work extends (Task | Loop) & { old?: boolean }>(
  next: Work[],
  known: Work[],
): Work[] {
  const old = new Set(known.filter((work) => work.old).map((work) => work.id));
  return next.map((work) => ({ ...work, old: old.has(work.id) }));
}

export function without<Work extends Task | Loop>(list: Work[], id: string): Work[] {
  return list.filter((work) => work.id !== id);
}
