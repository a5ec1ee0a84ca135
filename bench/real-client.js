// How far the badge trails what the real Claude Code draws.
import { setTimeout } from 'node:timers/promises';
import { installClaude, makeProject } from '../test/support/install-clients.js';
import { startModel } from '../test/support/model.js';
import { until } from '../test/support/sandbox.js';
import { bareTmuxCall, desk, median } from './tools.js';

export async function behindRealClient({ wire, blocked, done, runs }) {
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    installClaude(box, model.env);
  };
  const box = await desk({ wire, prepare, settings: '' });
  const pane = box.window('api', { cwd: box.path('project') });
  box.tmux('select-window', '-t', 'api');
  box.type(pane, 'claude');
  await until(() => box.capture(pane).includes('❯'));
  await setTimeout(2000);

  const lag = async (text, glyph) => {
    const [drawn, badged] = await Promise.all([box.wire.next(text), box.wire.next(glyph)]);
    return badged - drawn;
  };
  const [dialogs, lastWords, calls] = [[], [], []];
  for (let run = 0; run < runs; run++) {
    calls.push(await bareTmuxCall(5));
    const word = String.fromCodePoint(0x4e00 + run);
    model.script(
      'next step',
      { tool: 'Bash', input: { command: `touch made${run}` }, before: setTimeout(1500) },
      {
        text: `Finished ${word}`,
        get before() {
          return setTimeout(700);
        },
      },
    );
    box.tmux('send-keys', '-t', pane, '-l', 'next step');
    await setTimeout(500);
    box.tmux('send-keys', '-t', pane, 'Enter');
    await setTimeout(300);
    dialogs.push(await lag('╌', blocked));
    await setTimeout(1000);
    box.tmux('send-keys', '-t', pane, 'Enter');
    await setTimeout(300);
    lastWords.push(await lag(word, done));
    await setTimeout(1000);
  }
  await box.close();
  return { dialog: [median(dialogs), median(calls)], lastWord: [median(lastWords), median(calls)] };
}
