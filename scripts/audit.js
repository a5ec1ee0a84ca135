// Fails on an advisory against a bundled package. They are all devDependencies, so npm alone cannot tell them
// from the tools, which no user runs.
import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { satisfies } from 'semver';
import { BUNDLED_LIST } from './bundled-packages.js';

// How a mirror that only serves packages answers. Any other error may hide an advisory, and so fails.
const NO_AUDIT_SERVICE = [404, 405, 501];

const bundled = JSON.parse(readFileSync(BUNDLED_LIST));
const report = await npmAudit();

if (NO_AUDIT_SERVICE.includes(report.statusCode)) {
  console.warn(`NOT AUDITED: this registry has no audit service (HTTP ${report.statusCode}).`);
} else if (!report.vulnerabilities) {
  fail(`The audit failed: ${report.message || report.error?.summary}`);
} else {
  const findings = bundled.flatMap(findingsFor);
  if (findings.length > 0) fail(['Advisories against bundled packages:', ...findings].join('\n'));
  else console.log(`No advisory against the ${bundled.length} bundled packages.`);
}

async function npmAudit() {
  // Set to omit devDependencies or to stay offline, npm would ask nothing and report that all is well.
  const args = ['audit', '--json', '--include=dev', '--offline=false'];
  const { stdout, message } = await execa('npm', args, { reject: false });
  return stdout ? JSON.parse(stdout) : { message };
}

function findingsFor({ name, version }) {
  // A string in `via` only names a dependency, which has its own entry and may not be bundled.
  return (report.vulnerabilities[name]?.via ?? [])
    .filter((via) => typeof via !== 'string' && satisfies(version, via.range, { includePrerelease: true }))
    .map(({ severity, title, url }) => `  ${name}@${version} (${severity}): ${title} ${url}`);
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}
