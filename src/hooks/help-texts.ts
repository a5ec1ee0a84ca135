// The parts of the help that name an agent. They are apart from the adapters, which most commands never load.
export const AGENT_HELP = {
  /** The one whose own account is reached at summary.base_url, when that is set. */
  followsBaseUrl: 'claude',
  hookExample: 'paneline hook claude < payload.json',
  statusLine: "Take Claude Code's statusLine payload on stdin, for wiring by hand",
  summarizeExample: 'paneline summarize --dry-run ~/.claude/projects/PROJECT/CONVERSATION.jsonl',
};
