// Edits JSON in place, by the offsets of its parse tree, so that every other byte stays as it is.
// jsonc-parser's own edits reformat their neighbours, and corrupt an array when they remove its last item.
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';

export type JsonExtras = 'comments' | 'comments and trailing commas';

export class JsonText {
  #text: string;
  #root: Node;
  readonly #allows: JsonExtras | undefined;

  /** Throws, naming the line, unless the text is one object or is empty. */
  constructor(text: string, allows?: JsonExtras) {
    this.#allows = allows;
    this.#text =
      createScanner(visible(text), true).scan() === END_OF_FILE
        ? `${text}${/[^\n\ufeff]$/.test(text) ? '\n' : ''}{}\n`
        : text;
    this.#root = this.#parse();
  }

  toString(): string {
    return this.#text;
  }

  get(path: JSONPath): unknown {
    const node = findNodeAtLocation(this.#root, path);
    return node && getNodeValue(node);
  }

  isEmpty(path: JSONPath): boolean {
    return findNodeAtLocation(this.#root, path)?.children?.length === 0;
  }

  /** The indexes of the array at `path`, last first, so that removing one item does not move the next. */
  indexesFromEnd(path: JSONPath): number[] {
    const list = this.get(path);
    return Array.isArray(list) ? [...list.keys()].reverse() : [];
  }

  /** Adds an item to the array at `path`, and creates whatever leads there. */
  push(path: JSONPath, item: unknown): void {
    if (this.get(path) === undefined) this.set(path, [item]);
    else this.#append(this.#container(path, 'array'), '', item);
  }

  set(path: JSONPath, value: unknown): void {
    const node = findNodeAtLocation(this.#root, path);
    const [parent, key] = [path.slice(0, -1), `${path.at(-1)}`];
    if (node) this.#splice(node.offset, end(node), JSON.stringify(value));
    else if (this.get(parent) === undefined) this.set(parent, { [key]: value });
    else this.#append(this.#container(parent, 'object'), `${JSON.stringify(key)}: `, value);
  }

  remove(path: JSONPath): void {
    const value = findNodeAtLocation(this.#root, path);
    const entry = value?.parent?.type === 'property' ? value.parent : value;
    const container = entry?.parent;
    if (!entry || !container?.children) return;
    const previous = container.children[container.children.indexOf(entry) - 1];
    const comma = this.#commaAfter(entry) ?? (previous && this.#commaAfter(previous));
    const before = this.#text.slice(0, entry.offset).trimEnd();
    // The line break that ends a comment must stay, unless another one follows.
    const endsComment =
      /\/\/.*$/.test(before.slice(previous ? end(previous) : container.offset)) &&
      !/^,?\r?\n/.test(this.#text.slice(end(entry)));
    const cuts = [
      [endsComment ? entry.offset : before.length, end(entry)],
      ...(comma ? [[comma, comma + 1]] : []),
    ];
    for (const [from = 0, to] of cuts.sort(([a = 0], [b = 0]) => b - a))
      this.#text = this.#text.slice(0, from) + this.#text.slice(to);
    this.#root = this.#parse();
  }

  #append(container: Node, label: string, value: unknown): void {
    const last = container.children?.at(-1);
    const close = end(container) - 1;
    const contentEnd = this.#text.slice(0, close).trimEnd().length;
    const lineBreak = this.#text.includes('\r\n') ? '\r\n' : '\n';
    const unit = this.#text.match(/^[ \t]+(?=")/m)?.[0] ?? '  ';
    const outer = this.#indentAt(container.offset);
    const isOneLine = last && !this.#text.slice(container.offset, close).includes('\n');
    const indent =
      last && this.#text.slice(container.offset, last.offset).includes('\n')
        ? this.#indentAt(last.offset)
        : outer + unit;
    const entry = isOneLine
      ? label + JSON.stringify(value)
      : `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', lineBreak + indent);
    const hasTrailingComma = last && this.#commaAfter(last) !== undefined;
    const closing = last || this.#text.slice(contentEnd, close).includes('\n') ? '' : lineBreak + outer;
    const from = last ? end(last) : contentEnd;
    const between = this.#text.slice(from, contentEnd);
    this.#splice(
      from,
      contentEnd,
      hasTrailingComma ? `${between}${entry},` : `${last ? ',' : ''}${between}${entry}${closing}`,
    );
  }

  #container(path: JSONPath, type: 'array' | 'object'): Node {
    const node = findNodeAtLocation(this.#root, path);
    if (node?.type !== type) throw this.#error(node?.offset ?? 0, `"${path.join('.')}" should be an ${type}`);
    return node;
  }

  #commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(end(node));
    scanner.scan();
    return this.#text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  }

  #indentAt(offset: number): string {
    return this.#text.slice(this.#text.lastIndexOf('\n', offset) + 1).match(/^[ \t]*/)?.[0] ?? '';
  }

  #splice(from: number, to: number, text: string): void {
    this.#text = this.#text.slice(0, from) + text + this.#text.slice(to);
    this.#root = this.#parse();
  }

  #parse(): Node {
    const errors: ParseError[] = [];
    const options = {
      disallowComments: !this.#allows,
      allowTrailingComma: this.#allows === 'comments and trailing commas',
    };
    const root = parseTree(visible(this.#text), errors, options);
    if (errors[0]) throw this.#error(errors[0].offset, describe(errors[0]));
    if (root?.type !== 'object') throw this.#error(root?.offset ?? 0, 'expected a JSON object');
    // Edits would go to the first of two equal keys, and agents read the last.
    const repeated = [root, findNodeAtLocation(root, ['hooks'])].flatMap(repeatedKeys)[0];
    if (repeated) throw this.#error(repeated.offset, `"${repeated.value}" appears twice`);
    return root;
  }

  #error(offset: number, problem: string): Error {
    return new Error(`line ${this.#text.slice(0, offset).split('\n').length}: ${problem}`);
  }
}

// jsonc-parser declares its token kinds as a const enum, which cannot be imported.
const END_OF_FILE = 17;

const end = (node: Node) => node.offset + node.length;

// A space in place of a byte-order mark keeps the offsets.
const visible = (text: string) => text.replace(/^\ufeff/, ' ');

function repeatedKeys(object: Node | undefined): Node[] {
  const keys =
    object?.type === 'object'
      ? (object.children ?? []).flatMap((property) => property.children?.[0] ?? [])
      : [];
  const lastOf = new Map(keys.map((key) => [key.value, key]));
  return keys.filter((key) => lastOf.get(key.value) !== key);
}

function describe({ error }: ParseError): string {
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return 'a comment, which this agent does not accept in its JSON';
  return `not valid JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()})`;
}
