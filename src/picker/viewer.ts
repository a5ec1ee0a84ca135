// Who Enter takes to an agent. Left to itself, tmux moves whichever client was used last, and keys that are
// typed into a popup do not count as use.
import { tryTmux } from '../tmux/client.ts';
import { jump } from '../tmux/jump.ts';

export interface Viewer {
  client: string;
  /** The id of its session. */
  session: string;
}

/** The client that was used last. As a popup opens, that is the one which shows it. */
export function findViewer(): Viewer | undefined {
  const [client, session] =
    tryTmux(['display-message', '-p', '#{client_name} #{session_id}'])?.split(' ') ?? [];
  return client && session ? { client, session } : undefined;
}

/** Returns whether it got there. A window can be in several sessions, and the viewer's own comes first. */
export function goTo(pane: string, viewer: Viewer | undefined): boolean {
  const targets = viewer ? [`${viewer.session}:.${pane}`, pane] : [pane];
  return targets.some((target) => tryTmux(...jump(target, viewer?.client)) !== undefined);
}
