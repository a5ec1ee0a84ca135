import { defineConfig } from 'vitest/config';

// Most of a test's time is spent waiting for tmux or an agent, so the limits are generous.
const shared = {
  testTimeout: 90_000,
  hookTimeout: 30_000,
  expect: { poll: { timeout: 10_000, interval: 40 } },
};

/** Tests that need no tmux server, no build and no network. */
const FAST = [
  'test/*.test.js',
  'test/{hooks,ipc,state,text}/*.test.js',
  'test/signals/{dialog,osc,screen}.test.js',
  'test/service/{shared-daemon,starts}.test.js',
];

const project = (name, include, more) => ({ test: { ...shared, name, include, ...more } });

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project('fast', FAST),
      project('main', ['test/**/*.test.js'], {
        exclude: [...FAST, 'test/{real-clients,clients,registry}/**'],
      }),
      project('registry', ['test/registry/*.test.js']),
      project('real-clients', ['test/real-clients/*.test.js'], {
        // The clients themselves drop a key now and then on a busy machine.
        retry: process.env.CI ? 1 : 0,
        testTimeout: 180_000,
        expect: { poll: { timeout: 45_000, interval: 40 } },
      }),
    ],
  },
});
