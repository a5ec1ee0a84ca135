import { logFault } from '../ipc/faults.ts';
import { messageOf } from '../text/display.ts';
import { askInTurn, Rejection } from './attempts.ts';
import type { Backend } from './backend.ts';
import { readLedger, recordCall } from './budget.ts';
import { routeOf } from './saved-choice.ts';

/** Asks a back end, and notes in the ledger how that went. `read` throws for an answer that is no use. */
export async function callModel<Value>(
  agent: string,
  backend: Backend,
  prompt: string,
  read: (text: string) => Value,
): Promise<{ backend: string; rejected: string[] } & ({ value: Value } | { error: string })> {
  const route = routeOf(backend);
  const known = readLedger().routes[route]?.rejected ?? [];
  const outcome = await askInTurn(backend.attempts, prompt, known)
    .then(({ text, tokens, name, rejected }) => ({ backend: name, rejected, tokens, value: read(text) }))
    .catch((error) => ({
      backend: backend.attempts[0]?.name ?? '',
      // What worked before has stopped working, so the next call starts afresh.
      rejected: error instanceof Rejection ? [] : known,
      error: messageOf(error),
    }));
  await recordCall(route, { agent, ...outcome }).catch(logFault);
  return outcome;
}
