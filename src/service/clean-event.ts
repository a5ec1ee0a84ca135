// The one place where text from agents, models and scripts is masked and cut before it is kept.
import type { PaneEvent } from '../state/events.ts';
import type { Dialog, Loop, Task, Wait } from '../state/parts.ts';
import { clean } from '../text/clean.ts';
import { plainLine } from '../text/prose/markdown.ts';
import { gistOfPrompt } from '../text/prose/prompt.ts';
import { gistOfReply } from '../text/prose/reply.ts';

/** Whether a value is a free string, or holds one at any depth. */
type HoldsText<Value> = string extends Value
  ? true
  : Value extends (infer Item)[]
    ? HoldsText<Item>
    : Value extends object
      ? { [Key in keyof Value]-?: HoldsText<NonNullable<Value[Key]>> }[keyof Value]
      : false;

/** A rule for every field that holds text. So a new one does not compile until it has its rule. */
type Rules<Value> = {
  [Key in keyof Value as true extends HoldsText<NonNullable<Value[Key]>> ? Key : never]-?: (
    value: NonNullable<Value[Key]>,
  ) => Value[Key];
};

type EventRules = {
  [Event in PaneEvent as true extends HoldsText<Event> ? Event['type'] : never]: Rules<Event>;
};

const NAME_LENGTH = 24;
const GOAL_LENGTH = 120;
const TEXT_LENGTH = 200;
// A recap gives the goal first, and the next action last.
const RECAP_LENGTH = 320;

/** For ids, paths and branch names. Nobody wrote them as prose, and a changed one would lead nowhere. */
const verbatim = <Value>(value: Value) => value;
const name = (value: string) => clean(value, NAME_LENGTH);
const goal = (value: string) => clean(value, GOAL_LENGTH);
const text = (value: string) => clean(value, TEXT_LENGTH);
const prompt = (value: string) => goal(gistOfPrompt(value));
const prose = (value: string) => text(plainLine(value));
const unlessEmpty = (rule: (value: string) => string) => (value: string) => rule(value) || undefined;

const wait = (value: Wait) => apply<Wait>(value, { thread: verbatim, detail: unlessEmpty(text) });
const task = (value: Task) => apply<Task>(value, { id: verbatim });
const dialog = (value: Dialog) => apply<Dialog>(value, { detail: unlessEmpty(text) });
const loop = (value: Loop) => apply<Loop>(value, { id: verbatim });
const loops = (list: Loop[]) => list.map(loop);

const RULES: EventRules = {
  turnStarted: { turn: verbatim, prompt: unlessEmpty(prompt) },
  turnEnded: { turn: verbatim, tasks: (tasks) => tasks.map(task), loops },
  turnFailed: { detail: unlessEmpty(text) },
  asked: { wait },
  called: { dialog },
  screenRead: { dialog },
  reminded: { wait },
  answered: { thread: verbatim, details: (details) => details.map(text).filter(Boolean) },
  taskStarted: { task },
  taskEnded: { id: verbatim },
  loopsChanged: { loops },
  loopStarted: { loop },
  loopEnded: { id: verbatim },
  checksChanged: { failed: text },
  declared: { detail: unlessEmpty(text) },
  described: {
    details: (details) => apply(details, { cwd: verbatim, transcript: verbatim, model: verbatim }),
  },
  named: { name: unlessEmpty(goal), title: unlessEmpty(goal) },
  stepped: { text },
  checklistChanged: { checklist: (checklist) => apply(checklist, { active: unlessEmpty(prose) }) },
  planApproved: { plan: prompt },
  replied: { text, question: text, intent: text },
  recapped: { text: (value) => clean(plainLine(value), RECAP_LENGTH) },
  summarized: { goal, label: name, progress: text, turn: verbatim },
  recalled: { prompts: (prompts) => prompts.map(goal), reply: unlessEmpty(text) },
  repoRead: { checkout: verbatim },
  prRead: { branch: verbatim, pr: (pr) => apply(pr, { url: verbatim, failedCheck: unlessEmpty(goal) }) },
  processFound: { process: verbatim, agent: verbatim, cwd: verbatim },
  signalled: { process: verbatim, agent: (value) => name(value) || 'program' },
  conversationOpened: { process: verbatim, agent: verbatim, conversation: verbatim, job: verbatim },
  processConfirmed: { started: verbatim },
  workedIn: { folders: verbatim },
  summaryRestored: { goal, label: name, progress: prose },
};

export function cleanEvent<Event extends PaneEvent>(event: Event): Event {
  const rules: Partial<Record<PaneEvent['type'], object>> = RULES;
  return apply(condensed(event), (rules[event.type] ?? {}) as Rules<Event>);
}

function condensed<Event extends PaneEvent>(event: Event): Event {
  if (event.type !== 'replied') return event;
  const { outcome, ...gist } = gistOfReply(event.text);
  return { ...event, ...gist, text: outcome };
}

function apply<Value extends object>(value: Value, rules: Rules<Value>): Value {
  const cleaned = { ...value } as Record<string, unknown>;
  for (const [key, rule] of Object.entries(rules as object))
    if (cleaned[key] !== undefined && cleaned[key] !== null) cleaned[key] = rule(cleaned[key]);
  return cleaned as Value;
}
