// npm runs this in a checkout, and in its own clone when it installs from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';

// For a global install, npm's inner install inherits --global. So it leaves the clone without the build's tools,
// and, without --install-links, puts a link to the doomed clone where the package is about to be unpacked.
if (!existsSync('node_modules/rolldown')) {
  execFileSync(
    'npm',
    ['ci', '--global=false', '--location=project', '--prefix=.', '--include=dev', '--ignore-scripts'],
    { stdio: 'inherit' },
  );
}
const installed = join(process.env.npm_config_global_prefix ?? '', 'lib/node_modules/paneline');
const isNpmsClone = /_cacache\/tmp\/git-clone/.test(process.cwd());
if (
  isNpmsClone &&
  lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() &&
  realpathSync(installed) === process.cwd()
) {
  rmSync(installed);
  mkdirSync(installed);
}

await import('./build.js');
