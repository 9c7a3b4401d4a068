import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.browser.ts'],
    // One browser at a time: software rendering takes every core that it is given.
    fileParallelism: false,
    // The limits only catch a hang: on a busy machine a race takes three times as long.
    testTimeout: 900_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 240_000, interval: 200 } },
  },
});
