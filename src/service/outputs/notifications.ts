export const DESKTOP_PROGRAM = process.platform === 'darwin' ? 'osascript' : 'notify-send';

/** Terminals know different sequences, and some know two, so each gets exactly one. */
export function terminalNotification(osc: 9 | 777, title: string, body: string): string {
  if (osc === 777) return `\x1b]777;notify;${title.replaceAll(';', ',')};${body}\x07`;
  // A message that began with a digit and a semicolon would be read as another command.
  return `\x1b]9;${[title, body]
    .filter(Boolean)
    .join(' — ')
    .replace(/^(\d+);/, '$1,')}\x07`;
}

export function desktopCommand(title: string, body: string): string[] {
  // Notification servers read the body as markup.
  if (process.platform !== 'darwin')
    return [DESKTOP_PROGRAM, '--', title, body.replace(/[<>&\\]/g, (mark) => `&#${mark.charCodeAt(0)};`)];
  const script = [
    'on run argv',
    'display notification (item 2 of argv) with title (item 1 of argv)',
    'end run',
  ];
  return [DESKTOP_PROGRAM, ...script.flatMap((line) => ['-e', line]), '--', title, body];
}
