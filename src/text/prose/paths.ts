const URL_OR_PATH = /\w+:\/\/\S+|[~.]?\/?(?:[\w.@[\]()-]+\/){2,}([\w.@[\]-]+)/g;

/** The text with the paths below `root` written from there. */
export function fromRoot(text: string, root: string | undefined): string {
  if (!root || root === '/' || !text.includes(root)) return text;
  const escaped = root.replace(/[^\w/]/g, '\\$&');
  const path = new RegExp(String.raw`(?<![\w./~-])${escaped}(?:(/)(?=[^\s"')])|/?(?![\w-]|\.\w))`, 'g');
  return text.replace(path, (_, slash) => (slash ? '' : '.'));
}

/** The text with only the file's name of each deep path, for where the whole would be cut off before it. */
export function withFileNames(text: string): string {
  return text.replace(URL_OR_PATH, (whole, name) => (name && /\.\w+$/.test(name) ? name : whole));
}
