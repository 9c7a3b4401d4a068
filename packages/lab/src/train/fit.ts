import { EXAMPLE_PARTS, LAYERS, MOST_STEPS, WEIGHT_STEP } from '@ghostline/core/internal/predictor-training';
import { cosineDecay, createTrainer, randomWeights } from '@ghostline/core/internal/trainer';
import * as jax from '@jax-js/jax';
import type { Examples } from './examples.js';
import { costs } from './loss.js';

const { numpy: np, lax } = jax;
type Tensor = jax.numpy.Array;

export interface FitOptions {
  /** The weights to go on from. Default: random ones. */
  from?: Float32Array;
  steps: number;
  rate: number;
  random: () => number;
  /** `miss` is the geometric mean, over the groups of examples, of their mean miss. */
  onProgress?(step: number, miss: number): void;
}

const BATCH = 512;
const WEIGHT_DECAY = 0.03;
/** How often the groups are weighted again, and the share of the steps over which the rate first rises. */
const ROUNDS = 10;
const WARM_UP = 0.02;
/** A miss this small is not worth the network's room. */
const NEGLIGIBLE = 0.04;
const SIZES = Object.values(EXAMPLE_PARTS);
const LARGEST = MOST_STEPS * WEIGHT_STEP;

/** The weights as a model stores them. The gradient passes through the rounding, so training allows for it. */
function stored(weights: Tensor): Tensor {
  const held = np.clip(weights, -LARGEST, LARGEST);
  const rounded = np.rint(held.ref.div(WEIGHT_STEP)).mul(WEIGHT_STEP);
  return held.ref.add(lax.stopGradient(rounded.sub(held)));
}

/** Cuts a model's weights into each layer's matrix and biases. */
export function toParameters(weights: Float32Array): Tensor[] {
  let at = 0;
  function take(count: number): Tensor {
    at += count;
    return np.array(weights.slice(at - count, at));
  }
  return LAYERS.slice(1).flatMap((outputs, i) => [
    take(LAYERS[i] * outputs).reshape([LAYERS[i], outputs]),
    take(outputs),
  ]);
}

const untrained = (random: () => number): Float32Array =>
  Float32Array.from(
    LAYERS.slice(1).flatMap((outputs, i) => [
      ...randomWeights(LAYERS[i], outputs, i === LAYERS.length - 2, random),
      ...new Float32Array(outputs),
    ]),
  );

const tensorsOf = (examples: Examples, chosen: number[]): Tensor[] =>
  examples.tables(chosen).map((table, part) => np.array(table).reshape([2 * chosen.length, SIZES[part]]));

/** The mean miss of each group. A small group leans on the mean of all. */
function groupMisses(examples: Examples, missesOf: (batch: Tensor[]) => Tensor): number[] {
  const sums = new Array<number>(examples.groupCount).fill(0);
  const counts = sums.slice();
  for (let first = 0; first < examples.count; first += BATCH) {
    const chosen = Array.from({ length: BATCH }, (_, i) => (first + i) % examples.count);
    const values = missesOf(tensorsOf(examples, chosen)).dataSync();
    for (const [i, example] of chosen.entries()) {
      sums[examples.groupOf[example]] += values[i];
      counts[examples.groupOf[example]]++;
    }
  }
  const mean = sums.reduce((a, b) => a + b) / counts.reduce((a, b) => a + b);
  return sums.map((sum, group) => (sum + mean) / (counts[group] + 1));
}

/**
 * Fits the predictor's network. Each example counts in proportion to the usual miss of its group, so that a tenth off
 * the error of a smooth car at 50 ms is worth as much as a tenth off that of a dodging player at a second.
 */
export async function fit(examples: Examples, options: FitOptions): Promise<Float32Array> {
  const { from, steps, rate, random, onProgress } = options;
  await jax.init('wasm');
  const forward = (parameters: Tensor[], batch: Tensor[]): Tensor => costs(parameters.map(stored), batch);
  const loss = (parameters: Tensor[], [weights, ...batch]: Tensor[]): Tensor =>
    forward(parameters, batch).mul(weights).mean();
  const trainer = createTrainer(jax, toParameters(from ?? untrained(random)), loss, from ? 0 : WEIGHT_DECAY);
  const measure = jax.jit(forward);
  function measureGroups(step: number): number[] {
    const usual = groupMisses(examples, (batch) => measure(trainer.parameters(), batch));
    onProgress?.(
      step,
      Math.exp(examples.groupOf.reduce((sum, group) => sum + Math.log(usual[group]), 0) / examples.count),
    );
    return usual;
  }

  let usual: number[] = [];
  for (let step = 0; step < steps; step++) {
    if (step % Math.ceil(steps / ROUNDS) === 0) usual = measureGroups(step);
    const chosen = Array.from({ length: BATCH }, () => Math.floor(random() * examples.count));
    const weights = np.array(
      Float32Array.from(chosen, (example) => 1 / (usual[examples.groupOf[example]] + NEGLIGIBLE)),
    );
    const share = Math.min((step + 1) / steps / WARM_UP, cosineDecay(step / steps));
    trainer.step([weights, ...tensorsOf(examples, chosen)], rate * share);
  }
  measureGroups(steps);
  const weights = Float32Array.from(trainer.parameters().flatMap((tensor) => [...stored(tensor).dataSync()]));
  trainer.dispose();
  measure.dispose();
  return weights;
}
