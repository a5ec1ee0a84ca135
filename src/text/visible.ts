// Node's stripVTControlCharacters will not do: it leaves parts of links and of colours with colons,
// and a stray part joins the word that follows it.
const CONTROL_STRING = String.raw`(?:\x1b[\]P^_]|\x9d)[^\x07\x1b\x9c\x9d\n]*(?:\x07|\x1b\\|\x9c)`;
const CONTROL_SEQUENCE = String.raw`(?:\x1b\[|\x9b)[0-?]*[ -/]?[@-~]`;
const SHORT_ESCAPE = String.raw`\x1b(?:[()*+#%][0-~]|[78=>DEMc\\])`;
const CONTROL_CHARACTER = String.raw`[\x00-\x08\x0e-\x1f\x7f-\x9f]`;
const CONTROLS = new RegExp(
  [CONTROL_STRING, CONTROL_SEQUENCE, SHORT_ESCAPE, CONTROL_CHARACTER].join('|'),
  'g',
);

// Programs that draw the whole screen move the cursor in place of printing spaces.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds.
const CURSOR_MOVE = /\x1b\[[\d;]*[BCEGH]/g;
// After a letter of another script, joiners and selectors are spelling: Persian, Hindi and Mongolian words, and
// Japanese names, change without them. Credentials are ASCII, so none can hide behind one.
const ZERO_WIDTH =
  /(?!(?<=[^\P{L}\p{sc=Latin}\p{sc=Common}]\p{Mn}{0,3}|\p{Mc}\p{Mn}{0,3})(?:\p{Join_Control}|\p{sc=Mongolian}|[\u{e0100}-\u{e01ef}]))[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

/** The text without what a terminal would not show. White space stays. */
export function visibleText(text: string): string {
  return text.replace(CURSOR_MOVE, ' ').replace(CONTROLS, '').replace(ZERO_WIDTH, '');
}
