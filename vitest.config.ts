import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { builtModules } from './.config/built-modules.js';

/** These mock nothing, so their files can share a worker's loaded and optimised code. */
const SHARING = ['packages/{core,twin,power,babylon}/test/**/*.test.ts', 'apps/bench/test/**/*.test.ts'];
const PROJECTS = [
  { name: 'sharing', include: SHARING, isolate: false },
  { name: 'isolated', include: ['{packages,apps}/*/test/**/*.test.ts'], exclude: SHARING },
];

// Vitest turns each use of an import into a getter, which makes a simulation several times slower. So Node loads what is
// built. `npm test` builds first, and its `--mode built` then swaps the sources that tests import for their builds.
export default defineConfig(({ mode }) => ({
  test: {
    // A project is not told the mode.
    projects: PROJECTS.map((test) => ({ extends: true, plugins: mode === 'built' ? [builtModules()] : [], test })),
    server: {
      deps: {
        // But Vitest must load the HUD, which imports CSS, and race-server and phaser, whose imports are mocked.
        external: [/\/(packages|apps)\/(?!race-server|phaser|race-kit\/dist\/hud)[^/]+\/dist\//],
      },
    },
    // The tests on real sockets mostly wait, so there is one more worker than there are cores.
    maxWorkers: availableParallelism() + 1,
    // Generous, so that a busy machine fails no test: speed is for the benchmarks to judge.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
