// Preloaded into Node, to make it a system without /proc. ps still has it, as it has the kernel on macOS.
const fs = require('node:fs');
const { join } = require('node:path');

for (const name of [
  'existsSync',
  'lstatSync',
  'openSync',
  'readdirSync',
  'readFileSync',
  'readlinkSync',
  'statSync',
]) {
  const real = fs[name];
  fs[name] = (path, ...rest) => real(String(path).startsWith('/proc/') ? '/no-proc' : path, ...rest);
}

// Setup then records the sandbox's `node`, which preloads this file.
if (process.env.TMUX_TMPDIR) process.execPath = join(process.env.TMUX_TMPDIR, 'bin/node');
