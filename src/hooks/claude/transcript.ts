import type { AgentEvent, TimedEvent } from '../../state/events.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import { tokensInContext } from '../../statusline/payload.ts';
import { asFields, asText, type Fields, parseJson } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { conversationIn, replied, trailing } from '../common.ts';
import { callEvents } from '../steps.ts';
import { backgroundEvents, endedTask } from './background.ts';
import { readEntries } from './chain.ts';
import { decisionIn, partsOf, promptIn, replyIn, textOf } from './entries.ts';
import { describeTool, dialogOf, loopsOf } from './payload.ts';

// Most lines are copies of requests and other bulk. Quotes within JSON strings are escaped, so only
// a record's own structure can match these.
const TELLS_STATE =
  /"type": ?"(?:user|assistant|system|call-started|queue-operation|session_cron_carry|ai-title|custom-title)"/;
const RECAP_HINT = /\s*\([^()]*\/config[^()]*\)\s*$/;
const FAILED_COMPACTION = /^<local-command-stderr>(?:Error: )?(Error during compaction[^<]*)/;

/** By id, the calls of this turn that have no result yet. A result does not say what it is the result of. */
type Calls = Map<unknown, { name: unknown; input: Fields }>;

export const transcript: Transcript = {
  conversationIn,
  follow() {
    const calls: Calls = new Map();
    let followsCommand = false;
    return (line) => {
      if (!TELLS_STATE.test(line)) return [];
      const record = asFields(parseJson(line));
      if (record.isSidechain) return [];
      // The model's answer to a !command is a turn that has no prompt.
      const start: AgentEvent[] =
        followsCommand && record.type === 'assistant' ? [{ type: 'turnStarted' }] : [];
      if (record.type === 'user' || record.type === 'assistant')
        followsCommand = textOf(record).startsWith('<bash-');
      return [...timeless(record), ...trailing(record, [...start, ...eventsOf(record, calls)])];
    };
  },
  entries: readEntries,
};

// These hold however old they are.
function timeless({ aiTitle, customTitle, message, requestedModel }: Fields): TimedEvent[] {
  if (aiTitle || customTitle)
    return [{ type: 'named', title: asText(aiTitle), name: asText(customTitle), at: 0 }];
  const model = asText(requestedModel ?? asFields(message).model);
  return model && model !== '<synthetic>' ? [{ type: 'described', details: { model }, at: 0 }] : [];
}

function eventsOf(record: Fields, calls: Calls): AgentEvent[] {
  switch (record.type) {
    case 'user':
      return [
        { type: 'described', details: { cwd: asText(record.cwd) } },
        ...resultEvents(record, calls),
        ...userEvents(record),
      ];
    case 'assistant':
      return record.isApiErrorMessage
        ? [{ type: 'turnFailed', detail: textOf(record) }]
        : assistantEvents(record, calls);
    case 'system':
      return systemEvents(record);
    case 'call-started':
      return [
        { type: 'answered', thread: MAIN_THREAD, details: [describeTool(record.name, record.input) ?? ''] },
        ...callEvents(record.name, record.input),
      ];
    case 'queue-operation':
      return endedTask(asText(record.content) ?? '');
    case 'attachment': {
      const { tasks, otherArmed } = asFields(record.attachment);
      return [{ type: 'loopsChanged', loops: [tasks, otherArmed].flatMap(loopsOf) }];
    }
    default:
      return [];
  }
}

function userEvents(record: Fields): AgentEvent[] {
  const text = textOf(record);
  const plan = asText(decisionIn(record).plan);
  if (plan) return [{ type: 'planApproved', plan }];
  if (text.startsWith('[Request interrupted by user')) return [{ type: 'interrupted' }];
  if (text.startsWith('Stop hook feedback:')) return [{ type: 'turnResumed' }];
  // A queued prompt starts its turn with no hook.
  const prompt = record.promptSource ? promptIn(record) : undefined;
  return record.promptSource
    ? [{ type: 'turnStarted', turn: asText(record.promptId), prompt, automatic: !prompt }]
    : [];
}

function resultEvents(record: Fields, calls: Calls): AgentEvent[] {
  if (record.promptSource) calls.clear();
  return partsOf(record, 'tool_result').flatMap(({ tool_use_id }) => {
    const { name, input = {} } = calls.get(tool_use_id) ?? {};
    calls.delete(tool_use_id);
    return backgroundEvents(name, input, asFields(record.toolUseResult));
  });
}

function assistantEvents(record: Fields, calls: Calls): AgentEvent[] {
  const { usage, stop_reason } = asFields(record.message);
  const [reply, tokens] = [replyIn(record), tokensInContext(usage)];
  const events = replied(reply);
  if (tokens) events.push({ type: 'measured', tokens });
  for (const { id, name, input } of partsOf(record, 'tool_use')) {
    const { command, description } = asFields(input);
    calls.set(id, { name, input: { command, description } });
    events.push(...callEvents(name, input), { type: 'called', dialog: dialogOf(name, input) });
  }
  // A Stop hook may still block this, but the session file then stays busy.
  return reply && stop_reason === 'end_turn' ? [...events, { type: 'turnEnded' }] : events;
}

function systemEvents(record: Fields): AgentEvent[] {
  const { subtype, content, hookErrors } = record;
  if (subtype === 'away_summary') return [{ type: 'recapped', text: `${content}`.replace(RECAP_HINT, '') }];
  if (asFields(record.promptHookNotice).kind === 'blocked') return [{ type: 'interrupted' }];
  // /compact is a turn of its own, for which no hook fires at either end.
  const started: AgentEvent = { type: 'turnStarted', automatic: true };
  const detail = asText(content)?.match(FAILED_COMPACTION)?.[1];
  if (detail) return [started, { type: 'turnFailed', detail }];
  if (subtype === 'compact_boundary') {
    const isManual = asFields(record.compactMetadata).trigger === 'manual';
    const turn: AgentEvent[] = [started, ...replied('Compacted the conversation.'), { type: 'turnEnded' }];
    return [{ type: 'compacted' }, ...(isManual ? turn : [])];
  }
  const isLetThrough =
    subtype === 'stop_hook_summary' && Array.isArray(hookErrors) && hookErrors.length === 0;
  return isLetThrough || subtype === 'turn_duration' ? [{ type: 'turnEnded' }] : [];
}
