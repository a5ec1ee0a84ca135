// Bundled code whose licence is not in a file at the top of its package.

/** These ship no text, so they get the standard text of the licence in their manifest, with its author. */
export const PACKAGES_WITHOUT_TEXT = ['standardwebhooks'];

/**
 * Other people's code that a package carries among its own files, at `path`.
 * Its text is the package's `licenceFile`. Without one it is the standard text, and `license` and `author` are
 * those in the manifest of the original.
 */
export const VENDORED_COPIES = [
  {
    name: 'neoqs, a rewrite of qs',
    inside: '@anthropic-ai/sdk',
    path: 'internal/qs/',
    license: 'BSD-3-Clause',
    licenceFile: 'src/internal/qs/LICENSE.md',
  },
  {
    name: 'partial-json-parser',
    inside: '@anthropic-ai/sdk',
    path: '_vendor/partial-json-parser/',
    license: 'ISC',
    author: 'gov',
  },
  {
    name: 'normalize-url',
    inside: 'parse-url',
    path: 'dist/',
    license: 'MIT',
    author: 'Sindre Sorhus',
  },
];
