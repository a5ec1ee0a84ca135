import type { Backend, Subject, SummarizedAgent } from './backend.ts';
import { CHOOSE_API, Doubt } from './doubt.ts';

/** By default a conversation goes only where it is known to go already. */
export async function chooseBackend(agent: SummarizedAgent, subject: Subject): Promise<Backend | Doubt> {
  try {
    if (subject.settings['summary.backend'] === 'api')
      return (await import('./api.ts')).apiBackend(subject.settings);
    if (!agent.oneShot) return new Doubt('it has no one-shot mode that is safe to run', CHOOSE_API);
    return await (await agent.oneShot())(subject);
  } catch (error) {
    if (error instanceof Doubt) return error;
    throw error;
  }
}
