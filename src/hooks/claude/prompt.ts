// Claude Code puts much into user messages that the user never typed.
const NOT_TYPED =
  /^(?:<(?:task-notification|local-command-|bash-(?:input|stdout|stderr)|command-name|teammate-message|user-prompt-submit-hook|user-memory-input)|\[Request interrupted by user|Caveat: The messages below|Stop hook feedback:|This session is being continued from a previous)/;
const INJECTED = /<(system-reminder|task-notification|ide_[a-z_]{1,30})>[\s\S]*?(?:<\/\1>|$)/g;
// What stands around a plan that is carried out in a new conversation.
const AROUND_PLAN =
  /^Implement the following plan:|\n\nIf you need specific details from before exiting plan mode[\s\S]*/g;
const PASTE_TAG = /<\/?pasted_content[^<>]{0,100}>/g;

/** The part of a user message that a person wrote, if any. */
export function typedText(message: string): string | undefined {
  const text = message.replace(INJECTED, '').replace(PASTE_TAG, '').trim().replace(AROUND_PLAN, '').trim();
  if (text.startsWith('<command-message>')) return slashCommand(text);
  return text === '' || NOT_TYPED.test(text) ? undefined : text;
}

// Commands that become a prompt start with their message; local ones, like /model, start with their name.
function slashCommand(text: string): string | undefined {
  const inside = (tag: string) => text.split(`<${tag}>`, 2)[1]?.split(`</${tag}>`, 1)[0] ?? '';
  return `${inside('command-name')} ${inside('command-args')}`.trim() || undefined;
}
