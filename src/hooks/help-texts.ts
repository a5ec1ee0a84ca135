// The parts of the help that name an agent. They are apart from the adapters, which most commands never load.
export const AGENT_HELP = {
  hookExample: 'paneline hook claude < payload.json',
  statusLine: "Take Claude Code's statusLine payload on stdin, for wiring by hand",
  summarizeExample: 'paneline summarize --dry-run ~/.claude/projects/PROJECT/CONVERSATION.jsonl',
};
