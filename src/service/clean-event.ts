import type { TimedEvent } from '../state/events.ts';
import { clean } from '../text/clean.ts';

const GOAL_LENGTH = 120;
const TEXT_LENGTH = 200;

/** The one place where text from agents, models and scripts is masked and cut before it is kept. */
export function cleanEvent(event: TimedEvent): TimedEvent {
  switch (event.type) {
    case 'turnStarted':
      return { ...event, prompt: goal(event.prompt) };
    case 'turnFailed':
    case 'declared':
      return { ...event, detail: text(event.detail) };
    case 'asked':
      return { ...event, wait: { ...event.wait, detail: text(event.wait.detail) } };
    case 'answered':
      return { ...event, details: event.details?.flatMap((detail) => text(detail) ?? []) };
    case 'described':
      return { ...event, details: { ...event.details, title: goal(event.details.title) } };
    case 'replied':
      return { ...event, text: reply(event.text) ?? '' };
    case 'recalled':
      return { ...event, prompt: goal(event.prompt), reply: reply(event.reply) };
    case 'summarized':
      return { ...event, goal: goal(event.goal) ?? '', progress: text(event.progress) ?? '' };
    default:
      return event;
  }
}

const goal = (value = '') => clean(value, GOAL_LENGTH) || undefined;
const text = (value = '') => clean(value, TEXT_LENGTH) || undefined;

// Markdown's emphasis, fences and headings are noise on one line.
const reply = (value = '') => text(value.replace(/^```[\w+-]*$|^```|^#{1,6} |\*\*/gm, ''));
