// Why an agent that runs in a pane sends no hooks, or no statusLine, and what would mend that.
import type { Adapter } from '../hooks/adapter.ts';
import { findAgent } from '../hooks/agents.ts';
import { configDirOf } from '../hooks/program.ts';
import type { Pane } from '../state/pane.ts';
import { abbreviateHome } from '../system/paths.ts';
import { processes } from '../system/process/processes.ts';
import { type Finding, note } from '../text/finding.ts';
import { shellQuote } from '../text/quote.ts';
import { socketOf, socketPath } from '../tmux/server.ts';
import { isWired } from './wired.ts';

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
  const { cause, fix } = silencer?.of === 'hooks' ? silencer : findCause(agent, pane);
  return [note(`No hook has come from ${agent.label} in ${id}, because ${cause}. ${WITHOUT[evidence]}`, fix)];
}

function findCause(agent: Adapter, { pid, activity, facts }: Pane): { cause: string; fix: string } {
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
  if (activity.dialog) return { cause: 'it still waits at a dialog', fix: 'answer that dialog' };
  return {
    cause: 'it has had no prompt since it was wired, or has not loaded them',
    fix:
      agent.afterSetup ??
      (agent.reloadsHooks ? 'send it a prompt' : 'restart it, in a folder that it trusts'),
  };
}

// Setup says what is wrong with a file that cannot be parsed.
function isWiredAndReadable(agent: Adapter, folder: string): boolean {
  try {
    return isWired(agent, folder);
  } catch {
    return false;
  }
}
