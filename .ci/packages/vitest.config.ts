import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/*.check.ts'],
    globalSetup: 'test/pack-once.ts',
    // The limits only catch a hang: these checks wait for npm and its registry.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 120_000, interval: 200 } },
  },
});
