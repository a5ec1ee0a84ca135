// Why an agent that runs in a pane sends no hooks, or no statusLine, and what would mend that.
import type { Adapter, Silencer } from '../hooks/adapter.ts';
import { findAgent } from '../hooks/agents.ts';
import { configDirOf } from '../hooks/program.ts';
import { isLeftOut } from '../setup/choice.ts';
import type { Pane } from '../state/pane.ts';
import { abbreviateHome } from '../system/paths.ts';
import { processes } from '../system/process/processes.ts';
import { type Finding, note } from '../text/finding.ts';
import { shellQuote } from '../text/quote.ts';
import { socketOf, socketPath } from '../tmux/server.ts';
import { describeMovedOn } from './moved-on.ts';
import { isWired, TAKE_IN } from './wired.ts';

type Cause = Pick<Silencer, 'cause' | 'fix'>;

const WITHOUT = {
  files: 'Its badge and line come from its own files. Hooks would add a summary by the model.',
  screen: 'Its badge comes from its title or screen, which never show done.',
};

export function checkUnheard(pane: Pane): Finding[] {
  const { id, pid, evidence, facts } = pane;
  const agent = findAgent(pane.agent);
  if (!agent?.wiring.length || evidence === 'signal' || pane.job || pane.hasEnded) return [];
  const silencer = agent.doctor.findSilencer?.(processes.argumentsOf(pid), facts.cwd ?? '/');
  if (evidence === 'hooks') {
    const text = `${id} shows its context in tokens, not as a percentage, because ${silencer?.cause}`;
    return silencer?.of === 'statusLine' ? [note(text, silencer.fix)] : [];
  }
  if (hasMovedOn(pane)) return [describeMovedOn(agent, pane)];
  const { cause, fix } = silencer?.of === 'hooks' ? silencer : (findCause(agent, pane) ?? notYet(agent));
  return [note(`No hook has come from ${agent.label} in ${id}, because ${cause}. ${WITHOUT[evidence]}`, fix)];
}

/** Whether it is wired, has had a turn, and has still sent nothing, for no reason that can be found. */
export function hasMovedOn(pane: Pane): boolean {
  const agent = findAgent(pane.agent);
  if (!agent?.wiring.length || !pane.workedUnheard || pane.evidence === 'hooks' || pane.evidence === 'signal')
    return false;
  if (pane.job || pane.runsOnce) return false;
  const silencer = agent.doctor.findSilencer?.(processes.argumentsOf(pane.pid), pane.facts.cwd ?? '/');
  return (
    silencer?.of !== 'hooks' &&
    !findCause(agent, { ...pane, activity: { ...pane.activity, dialog: undefined } })
  );
}

function notYet({ afterSetup, reloadsHooks }: Adapter): Cause {
  return {
    cause: 'it has had no prompt since it was wired, or has not loaded them',
    fix:
      afterSetup ??
      (reloadsHooks ? 'send it a prompt' : 'send it a prompt, or restart it in a folder that it trusts'),
  };
}

function findCause(agent: Adapter, { pid, activity, facts }: Pane): Cause | undefined {
  if (isLeftOut(agent)) return { cause: 'you left it out of setup', fix: TAKE_IN };
  const folder = agent.configVariable ? configDirOf(agent, processes, pid, facts.cwd) : agent.configDir();
  if (!isWiredAndReadable(agent, folder)) {
    const variable = folder === agent.configDir() ? '' : `${agent.configVariable}=${shellQuote(folder)} `;
    return {
      cause: `its config folder, ${abbreviateHome(folder)}, is not wired`,
      fix: `${variable}paneline setup`,
    };
  }
  const { TMUX, HOME } = processes.foldersOf(pid, ['TMUX', 'HOME']);
  if (HOME && agent.hooks?.inheritsPaneTmux && socketOf(TMUX ?? '') !== socketPath())
    return {
      cause: TMUX
        ? 'its TMUX variable names another tmux server'
        : 'it was started without the TMUX variable',
      fix: `start it with TMUX=${shellQuote(process.env.TMUX ?? '')}`,
    };
  return activity.dialog && { cause: 'it still waits at a dialog', fix: 'answer that dialog' };
}

// Setup says what is wrong with a file that cannot be parsed.
function isWiredAndReadable(agent: Adapter, folder: string): boolean {
  try {
    return isWired(agent, folder);
  } catch {
    return false;
  }
}
