import { defineConfig } from 'vitest/config';

// Most of a test's time is spent waiting for tmux or an agent, so the limits are generous.
const shared = {
  testTimeout: 90_000,
  hookTimeout: 30_000,
  expect: { poll: { timeout: 10_000, interval: 40 } },
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...shared,
          name: 'main',
          include: ['test/**/*.test.js'],
          exclude: ['test/real-clients/**', 'test/clients/**', 'test/registry/**'],
        },
      },
      { test: { ...shared, name: 'registry', include: ['test/registry/*.test.js'] } },
      {
        test: {
          ...shared,
          name: 'real-clients',
          // The clients themselves drop a key now and then on a busy machine.
          retry: process.env.CI ? 1 : 0,
          include: ['test/real-clients/*.test.js'],
          expect: { poll: { timeout: 20_000, interval: 40 } },
        },
      },
    ],
  },
});
