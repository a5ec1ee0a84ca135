import type { Backend, Subject, SummarizedAgent } from './backend.ts';
import { CHOOSE_API, Doubt, orDoubt } from './doubt.ts';

/** By default a conversation goes only where it is known to go already. */
export function chooseBackend(agent: SummarizedAgent, subject: Subject): Promise<Backend | Doubt> {
  return orDoubt(async () => {
    if (subject.settings['summary.backend'] === 'api') return (await import('./api.ts')).apiBackend(subject);
    if (!agent.oneShot) throw new Doubt('it has no one-shot mode that is safe to run', CHOOSE_API);
    return (await agent.oneShot())(subject);
  });
}
