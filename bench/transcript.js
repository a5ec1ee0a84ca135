// A made-up transcript in Claude Code's format.
const line = (type, content) => `${JSON.stringify({ type, message: { role: type, content } })}\n`;

export function turnOf(index) {
  const rounds = Array.from(
    { length: 12 },
    (_, round) =>
      line('assistant', [{ type: 'text', text: `Step ${round} of task ${index}.` }]) +
      line('user', [{ type: 'tool_result', content: 'output line\n'.repeat(40 << (round % 6)) }]),
  );
  return line('user', `Please take on task ${index}, which concerns the billing module.`) + rounds.join('');
}
