// Turns the output of `capture-pane -e` into a picture, with each character in its own cell.
import stringWidth from 'string-width';

const [CELL, LINE, MARGIN] = [8.4, 19, 10];
const [INK, PAPER] = ['#d8dee9', '#15181e'];
const BASIC = ['#000000', '#e06c75', '#7fb069', '#e5c07b', '#61afef', '#c678dd', '#56b6c2', '#d8dee9'];

export function toSvg(capture, columns) {
  const lines = capture.split('\n');
  const pen = {};
  const shapes = lines.flatMap((line, row) => {
    let column = 0;
    return line.split('\x1b[').flatMap((piece, index) => {
      const end = index === 0 ? 0 : piece.indexOf('m') + 1;
      if (end)
        applyCodes(
          pen,
          piece
            .slice(0, end - 1)
            .split(';')
            .map(Number),
        );
      const start = column;
      column += stringWidth(piece.slice(end));
      return column > start ? drawRun(piece.slice(end), start, row, pen) : [];
    });
  });
  const size = `width="${Math.ceil(columns * CELL) + 2 * MARGIN}" height="${lines.length * LINE + 2 * MARGIN}"`;
  const font = 'font-family="ui-monospace,Menlo,DejaVu Sans Mono,monospace" font-size="14"';
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}>\n<title>paneline demo</title>\n<rect ${size} rx="8" fill="${PAPER}"/>\n${shapes.join('\n')}\n</svg>\n`;
}

function drawRun(text, start, row, pen) {
  const [ink, paper] = pen.inverse ? [pen.paper ?? PAPER, pen.ink ?? INK] : [pen.ink ?? INK, pen.paper];
  const x = (column) => (MARGIN + column * CELL).toFixed(1);
  const top = MARGIN + row * LINE;
  const look = `fill="${ink}"${pen.bold ? ' font-weight="bold"' : ''}${pen.dim ? ' opacity=".65"' : ''}`;
  const words = [...text.matchAll(/\p{Emoji_Presentation}|[^ \p{Emoji_Presentation}]+/gu)].map(
    ({ 0: word, index }) => {
      const place = `x="${x(start + stringWidth(text.slice(0, index)))}" textLength="${(stringWidth(word) * CELL).toFixed(1)}"`;
      return `<text y="${top + 14}" ${place} ${look}>${word.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</text>`;
    },
  );
  const fill = `<rect x="${x(start)}" y="${top}" width="${(stringWidth(text) * CELL + 0.5).toFixed(1)}" height="${LINE}" fill="${paper}"/>`;
  return paper ? [fill, ...words] : words;
}

function applyCodes(pen, codes) {
  while (codes.length > 0) {
    const code = codes.shift();
    const side = Math.floor(code / 10) === 3 ? 'ink' : 'paper';
    if (code === 0) for (const key of Object.keys(pen)) delete pen[key];
    else if (code < 30) pen[{ 1: 'bold', 2: 'dim', 7: 'inverse' }[code]] = true;
    else if (code % 10 !== 8) pen[side] = BASIC[code % 10];
    else pen[side] = codes.shift() === 5 ? fromPalette(codes.shift()) : `rgb(${codes.splice(0, 3)})`;
  }
}

function fromPalette(index) {
  if (index < 16) return BASIC[index % 8];
  if (index > 231) return `rgb(${Array(3).fill(10 * index - 2312)})`;
  const levels = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6);
  return `rgb(${levels.map((level) => level && 55 + 40 * level)})`;
}
