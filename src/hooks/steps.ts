// Tool calls in a few words. Agents name their tools differently, but the arguments tell what each does.
import type { AgentEvent } from '../state/events.ts';
import type { Checklist } from '../state/parts.ts';
import { asFields, asList, asText, type Fields } from '../text/json.ts';

/** Tools that only keep the agent's own books. */
const BOOKKEEPING =
  /^(?:todo_?(?:write|read)|write_todos|update_(?:plan|topic|todo)|TodoList|report_intent|Task(?:Create|Update|List|Get)|ToolSearch)$/i;
const VERBS: [tool: RegExp, verb: string][] = [
  [/edit|replace|patch/i, 'Edit'],
  [/write|create/i, 'Write'],
  [/grep|search/i, 'Search for'],
  [/glob|find/i, 'Find'],
  [/^ls$|list/i, 'List'],
  [/fetch/i, 'Fetch'],
  [/read|view/i, 'Read'],
  [/skill/i, 'Use the skill'],
];
const PHRASES = new Map([
  ['write_stdin', 'Wait for a command'],
  ['TaskOutput', 'Wait for a background task'],
  ['ExitPlanMode', 'Present the plan'],
  ['spawn_agent', 'Start a subagent'],
]);
// A longer or many-lined description is the body of something that the tool makes.
const SHORT_LINE = /^.{1,160}$/;

const LONGEST_COMMAND = 20_000;
const PREAMBLE = /^(?:\s*(?:#.*|set -.*|cd (?:"[^"]*"|'[^']*'|[^\s;&]+))[ \t]*(?:&&|;|\n))*\s*/;
/** Programs whose quoted arguments are text to write, or code that can hold it. */
const QUOTES_CONTENT = /\b(?:echo|printf|sed|awk|perl|python[\d.]*|node|ruby|tee)\b/;
const QUOTED = /'[^']*(?:'|$)|"(?:[^"\\]|\\.)*(?:"|$)/gs;
const WRITTEN_FILE = /(?:(?<![\d&=-])>>? ?|\btee (?:-a )?)(?!\/dev\/)([^\s;&|<>]+)/;

/** What a call says of the turn's progress. */
export function callEvents(name: unknown, input: unknown): AgentEvent[] {
  const { todos, plan } = asFields(input);
  const items = todos ?? plan;
  if (Array.isArray(items)) return [{ type: 'checklistChanged', checklist: checklistOf(asList(items)) }];
  const text = describeStep(name, input);
  return text ? [{ type: 'stepped', text }] : [];
}

export function checklistOf(all: Fields[]): Checklist | undefined {
  const items = all.filter(({ status }) => status !== 'cancelled' && status !== 'deleted');
  const { activeForm, subject, content, step, description } =
    items.find(({ status }) => status === 'in_progress') ?? {};
  const active = asText([activeForm, subject, content, step, description].find(asText));
  const done = items.filter(({ status }) => status === 'completed').length;
  return items.length > 0 ? { done, total: items.length, active } : undefined;
}

/** It never holds what the call writes, since steps are sent to the model. */
export function describeStep(name: unknown, input: unknown): string | undefined {
  const tool = asText(name);
  if (!tool || BOOKKEEPING.test(tool)) return undefined;
  const fields = asFields(input);
  const [, server, action = tool] = tool.match(/^mcp__(.+?)__(.+)/) ?? [];
  const description = server
    ? undefined
    : asText(fields.description)
        ?.replace(/`|\*\*(?!\/)/g, '')
        .trim()
        .match(SHORT_LINE)?.[0];
  const command = server ? undefined : (fields.command ?? fields.cmd);
  const question = asText(asList(fields.questions)[0]?.question);
  if (description ?? question) return description ?? question;
  if (command) return describeCommand(Array.isArray(command) ? `${command.at(-1)}` : `${command}`);
  const object = objectOf(fields);
  const verb = !server && object && VERBS.find(([pattern]) => pattern.test(tool))?.[1];
  const phrase = [verb || inWords(action), object, server && `(${server})`].filter(Boolean).join(' ');
  return PHRASES.get(tool) ?? phrase;
}

function objectOf({
  file_path,
  filePath,
  notebook_path,
  pattern,
  query,
  url,
  path,
  dir_path,
  skill,
}: Fields) {
  const object = asText(
    [file_path, filePath, notebook_path, pattern, query, url, path, dir_path, skill].find(asText),
  );
  return object?.match(SHORT_LINE)?.[0];
}

function describeCommand(command: string): string {
  const patched = command.match(/^\*\*\* (?:Add|Update|Delete) File: (.+)/m)?.[1];
  if (patched) return `Edit ${patched}`;
  const script = command.slice(0, LONGEST_COMMAND).replace(PREAMBLE, '');
  const [line = ''] = (
    QUOTES_CONTENT.test(script.split('\n', 1).join()) ? script.replace(QUOTED, '…') : script
  ).split('\n', 1);
  const written = /\b(?:cat|echo|printf)\b/.test(line) && line.match(WRITTEN_FILE)?.[1];
  return written ? `Write ${written}` : `Run ${line.split('<<', 1).join().trim()}`;
}

function inWords(tool: string): string {
  const words = tool.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
