import { flagsOf, type Grammar } from '../command-line.ts';

export const GRAMMAR: Grammar = {
  program: 'claude',
  switches:
    /^(?:-[cp]|--(?:bare|bg|background|brief|chrome|continue|fork-session|ide|print|restricted|safe-mode|tmux|verbose|strict-mcp-config|ax-screen-reader|dangerously-skip-permissions|(?:allow|disable|exclude|include|no)-[\w-]+))$/,
  wordFlags:
    /^--(?:agent|autocompact|effort|(?:fallback-)?model|(?:in|out)put-format|max-budget-usd|max-turns|permission-mode|session-id|setting-sources|teammate-mode)$/,
  greedyFlags: /^(?:-n|--name|--(?:append-)?system-prompt)$/,
  commands: {},
};

export function isPrintMode(args: string[]): boolean {
  return flagsOf(args, GRAMMAR).some(
    ({ name, mayBePrompt }) => /^(?:-p|--print)$/.test(name) && !mayBePrompt,
  );
}
