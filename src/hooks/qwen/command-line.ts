import { firstOperand, type Grammar } from '../command-line.ts';
import { hasPromptFlag } from '../common.ts';

const COMMANDS = 'auth board channel extensions hooks mcp review sandbox serve sessions update'.split(' ');

const GRAMMAR: Grammar = {
  program: 'qwen',
  switches:
    /^(?:-[cdlsy]|--(?:acp|bare|chat-recording|continue|debug|experimental-lsp|fork-session|include-partial-messages|insecure|openai-logging|restore-ask-user-question|safe-mode|sandbox|screen-reader|telemetry|telemetry-log-prompts|yolo|no-[\w-]+))$/,
  wordFlags: /^(?:-[mor]|--(?:approval-mode|auth-type|model|output-format|resume|session-id|max-[\w-]+))$/,
  listFlags:
    /^(?:-e|--(?:add-dir|allowed-mcp-server-names|disabled-slash-commands|extensions|fallback-model|include-directories|(?:allowed|core|exclude)-tools))$/,
  commands: Object.fromEntries(COMMANDS.map((name) => [name, 0])),
};

/** A prompt with no flag before it is run in print mode too, unless -i is given anywhere. */
export function runsOnce(args: string[], isSplit?: boolean): boolean {
  if (args.some((arg) => /^(?:-[cdsy]*i|--prompt-interactive)(?:=|$)/.test(arg))) return false;
  const operand = firstOperand(args, GRAMMAR, isSplit);
  // A switch may be followed by its value.
  return hasPromptFlag(args) || (!!operand && ![...COMMANDS, 'true', 'false'].includes(operand));
}
