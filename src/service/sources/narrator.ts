import type { Story } from '../../signals/rules.ts';
import type { PaneEvent } from '../../state/events.ts';

/** Makes turns of what one program's screen tells, sample by sample. */
export class Narrator {
  #last: Story | undefined;
  #quietSamples = 0;

  hear(story: Story, isMidTurn: boolean, wasRunning: boolean): PaneEvent[] {
    const { prompt, step, tokens, ending } = story;
    const before = this.#last ?? story;
    this.#last = story;
    // A spinner can be missing for a moment between two calls.
    this.#quietSamples = isMidTurn ? 0 : this.#quietSamples + 1;
    const events: PaneEvent[] = tokens ? [{ type: 'measured', tokens }] : [];
    if (before.prompt && !prompt) return [{ type: 'conversationClosed' }];
    // A quick turn can start and end between two samples.
    if ((prompt && prompt !== before.prompt) || (isMidTurn && !wasRunning)) {
      this.#quietSamples = 0;
      this.#last = { prompt };
      return [...events, { type: 'turnStarted', prompt }];
    }
    if (!wasRunning) return events;
    if (this.#quietSamples < 2)
      return step && step !== before.step ? [...events, { type: 'stepped', text: step }] : events;
    if (!ending) return [...events, { type: 'interrupted' }];
    if ('error' in ending) return [...events, { type: 'turnFailed', detail: ending.error }];
    return [...events, { type: 'turnEnded' }, { type: 'replied', text: ending.reply }];
  }
}
