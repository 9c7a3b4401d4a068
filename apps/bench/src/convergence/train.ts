// Fits the constants of the default convergence on simulated motion, and writes them into core's source.
import { writeFileSync } from 'node:fs';
import { type AdaptiveConstants, adaptiveWith } from '@ghostline/core/internal/predictor-training';
import { geometricMean } from '../accuracy/table.js';
import { runCommand } from '../page.js';
import { type Case, simulateCases } from './cases.js';
import { minimise } from './minimise.js';
import { type Drawn, runTrial } from './trial.js';

const SOURCE = new URL('../../../../packages/core/src/convergence/adaptive-constants.ts', import.meta.url);

const START: AdaptiveConstants = {
  usualPull: [1.7, 0.3, 0.2, 0, 0],
  peakPull: [1.6, -0.2, 1.8, 0, 0],
  leastStiffness: [1.9, -0.4, 0.5, -0.2, 0],
  damping: [0.7, 0, 0, 0, 0],
  snap: [-0.3, -0.1, 1, 0, 0],
};
const ROUNDS = 12;
/** What doubling each of these costs beside doubling the error: the roughness always, and the rest beyond their limits. */
const COSTS = { roughness: 0.02, excessRoughness: 3, excessJolt: 1, worstTrial: 1 };
/** No trial should have much more error than a straight line. */
const WORST_TRIAL = 1.15;

function toConstants(weights: readonly number[]): AdaptiveConstants {
  const rest = [...weights];
  const constants = { ...START };
  for (const name of Object.keys(START) as (keyof AdaptiveConstants)[])
    constants[name] = rest.splice(0, START[name].length);
  return constants;
}

/** Four logarithms for each case: of its error, its roughness, its jolt, and the error of its worst trial. */
function measureCases(cases: readonly Case[], weights: readonly number[]): number[] {
  const convergence = adaptiveWith(toConstants(weights));
  return cases.flatMap(({ trials }) => {
    const each = trials.map((trial) => runTrial(trial, convergence));
    const pool = (name: keyof Drawn): number => geometricMean(each.map((one) => one[name]));
    const worst = Math.max(...each.map(({ error }) => error));
    return [pool('error'), pool('roughness'), pool('jolt'), worst].map(Math.log);
  });
}

/** How far one logarithm is over a limit, rounded within about a percent of it. */
function excess(logarithm: number, limit: number): number {
  const over = Math.max(-1, logarithm - Math.log(limit));
  return (over + Math.sqrt(over * over + 1e-4)) / 2;
}

function costOf(cases: readonly Case[], measures: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < cases.length; i++) {
    sum += measures[4 * i] + COSTS.roughness * measures[4 * i + 1];
    sum += COSTS.excessRoughness * excess(measures[4 * i + 1], cases[i].roughness);
    sum += COSTS.excessJolt * excess(measures[4 * i + 2], cases[i].jolt);
    sum += COSTS.worstTrial * excess(measures[4 * i + 3], WORST_TRIAL);
  }
  return sum / cases.length;
}

await runCommand(() => {
  const cases = simulateCases();
  const weights = minimise(Object.values(START).flat(), {
    rounds: ROUNDS,
    measure: (tried) => measureCases(cases, tried),
    cost: (measures) => costOf(cases, measures),
    onProgress: (round, cost) =>
      console.log(`${process.uptime().toFixed(0)} s: round ${round}, cost ${cost.toFixed(4)}`),
  }).map((weight) => Number(weight.toFixed(2)));
  const measures = measureCases(cases, weights).map((logarithm) => Math.exp(logarithm).toFixed(2));
  for (const [i, { name }] of cases.entries()) {
    const [error, roughness, jolt, worst] = measures.slice(4 * i);
    console.log(`${name}: error ${error} of a line's (at worst ${worst}), roughness ${roughness}, jolt ${jolt}`);
  }
  const constants = toConstants(weights);
  const lines = Object.entries(constants).map(([name, weights]) => `  ${name}: [${weights.join(', ')}],\n`);
  writeFileSync(
    SOURCE,
    `// Made by \`npm run train:convergence\`.\nexport const ADAPTIVE_CONSTANTS = {\n${lines.join('')}};\n`,
  );
  console.log('Wrote the constants. Run "npm run build" to use them.');
  return 0;
});
