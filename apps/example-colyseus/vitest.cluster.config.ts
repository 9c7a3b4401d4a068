import { defineConfig } from 'vitest/config';

// These tests start a real Redis, so `npm test` leaves them out.
export default defineConfig({ test: { include: ['test/*.redis.ts'], testTimeout: 120_000 } });
