// Fits the constants of the default convergence on simulated motion, and writes them into core's source.
import { writeFileSync } from 'node:fs';
import type { Convergence } from '@ghostline/core';
import { type AdaptiveConstants, adaptiveWith } from '@ghostline/core/internal/predictor-training';
import { geometricMean } from '../accuracy/table.js';
import { runCommand } from '../page.js';
import { type Case, simulateCases } from './cases.js';
import { type Drawn, runTrial, type Trial } from './trial.js';

const SOURCE = new URL('../../../../packages/core/src/convergence/adaptive-constants.ts', import.meta.url);

const START = {
  effort: [1.7, 0.5, 0.2, 0, 0],
  peakEffort: [1.6, 0, 1.8, 0, 0],
  softest: [2.1, -0.3, 0.6, 0, 0],
  damping: [0.7, 0, 0, 0, 0],
  snap: [-0.3, -0.1, 1, 0, 0],
};
const STEPS = [0.4, 0.4, 0.2, 0.2, 0.1, 0.1];
/** What doubling the roughness costs beside doubling the error: always, and again beyond the case's limit. */
const [ROUGHNESS_COST, EXCESS_COST] = [0.02, 3];

function drawAll(trials: readonly Trial[], convergence: Convergence): Drawn {
  const each = trials.map((trial) => runTrial(trial, convergence));
  const pool = (name: keyof Drawn): number => geometricMean(each.map((one) => one[name]));
  return { error: pool('error'), roughness: pool('roughness'), jolt: pool('jolt') };
}

function costOf(cases: readonly Case[], constants: AdaptiveConstants): number {
  const convergence = adaptiveWith(constants);
  let sum = 0;
  for (const { trials, roughness, jolt } of cases) {
    const drawn = drawAll(trials, convergence);
    const excess = Math.log(Math.max(1, drawn.roughness / roughness)) + Math.log(Math.max(1, drawn.jolt / jolt)) / 5;
    sum += Math.log(drawn.error) + ROUGHNESS_COST * Math.log(drawn.roughness) + EXCESS_COST * excess;
  }
  return sum / cases.length;
}

await runCommand(() => {
  const cases = simulateCases();
  const constants = structuredClone(START);
  let least = costOf(cases, constants);
  // One constant at a time, in steps that shrink.
  for (const step of STEPS) {
    for (const weights of Object.values(constants)) {
      for (const i of weights.keys()) {
        const before = weights[i];
        // The last weight is of a square, which is larger than the other terms.
        const size = i === weights.length - 1 ? step / 5 : step / 2;
        for (const change of [size, -size]) {
          weights[i] = Number((before + change).toFixed(3));
          const cost = costOf(cases, constants);
          if (cost < least - 1e-4) least = cost;
          else weights[i] = before;
          if (weights[i] !== before) break;
        }
      }
    }
    console.log(`${process.uptime().toFixed(0)} s: step ${step}, cost ${least.toFixed(4)}`);
  }
  const lines = Object.entries(constants).map(([name, weights]) => `  ${name}: [${weights.join(', ')}],\n`);
  writeFileSync(
    SOURCE,
    `// Made by \`npm run train:convergence\`.\nexport const ADAPTIVE_CONSTANTS = {\n${lines.join('')}};\n`,
  );
  console.log('Wrote the constants. Run "npm run build" to use them.');
  return 0;
});
