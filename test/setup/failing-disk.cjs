// Preloaded into paneline. It spoils the step whose number is in STEP: by a kill with FAULT=kill, else by a full disk.
const fs = require('node:fs');

let remaining = Number(process.env.STEP);
let fullFile;

function fail() {
  if (process.env.FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
  throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
}

for (const name of ['fsyncSync', 'renameSync', 'symlinkSync']) {
  const real = fs[name];
  fs[name] = (...args) => (remaining-- === 0 ? fail() : real(...args));
}

// As on a real disk, the write that fills it is short, and only the next one fails.
const { writeSync } = fs;
fs.writeSync = (file, data, ...rest) => {
  if (file === fullFile) fail();
  if (file <= 2 || remaining-- !== 0) return writeSync(file, data, ...rest);
  fullFile = file;
  return writeSync(file, Buffer.from(data).subarray(0, data.length >> 1));
};
