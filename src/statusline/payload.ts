import type { Report } from '../state/report.ts';
import type { RateLimit } from '../state/view-parts.ts';
import { asFields, asNumber, asText, type Fields } from '../text/json.ts';

/** Reads what an agent passes to its statusLine command. */
export function readStatusLine(payload: Fields): Report | undefined {
  const conversation = asText(payload.session_id);
  if (!conversation) return undefined;
  const context = asFields(payload.context_window);
  const details = {
    cwd: asText(asFields(payload.workspace).current_dir) ?? asText(payload.cwd),
    transcript: asText(payload.transcript_path),
    model: asText(asFields(payload.model).id),
    cost: asNumber(asFields(payload.cost).total_cost_usd),
    limits: limitsOf(payload.rate_limits),
  };
  const percent = asNumber(context.used_percentage);
  const window = asNumber(context.context_window_size);
  return {
    conversation,
    events: [
      { type: 'described', details },
      { type: 'named', title: asText(payload.session_name) },
      { type: 'measured', percent, tokens: tokensInContext(context.current_usage), window },
    ],
  };
}

// total_input_tokens is the whole conversation's sum in older clients, so it cannot serve here.
export function tokensInContext(usage: unknown): number | undefined {
  const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens } = asFields(usage);
  const counts = [input_tokens, cache_creation_input_tokens, cache_read_input_tokens];
  return counts.reduce<number>((sum, count) => sum + (asNumber(count) ?? 0), 0) || undefined;
}

function limitsOf(limits: unknown): Record<string, RateLimit> | undefined {
  const known = ['five_hour', 'seven_day'].flatMap((name) => {
    const { used_percentage, resets_at } = asFields(asFields(limits)[name]);
    const percent = asNumber(used_percentage);
    return percent === undefined ? [] : [[name, { percent, resetsAt: (asNumber(resets_at) ?? 0) * 1000 }]];
  });
  return known.length > 0 ? Object.fromEntries(known) : undefined;
}
