import { findAgent } from '../../hooks/agents.ts';
import { refresh } from '../../refresh/refresh.ts';
import { asFields, parseJson } from '../../text/json.ts';
import type { Input } from '../input.ts';
import { readPayload } from '../stdin.ts';

export async function run({ args: [name] }: Input): Promise<void> {
  const agent = findAgent(name);
  const payload = asFields(parseJson(await readPayload()));
  if (agent) await refresh(agent, payload);
}
