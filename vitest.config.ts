import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts'],
    // Generous, so that a busy machine fails no test: speed is for the benchmarks to judge.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
