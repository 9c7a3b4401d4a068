import type { Course, Motion, Vec3 } from '@ghostline/core';
import { cosineDecay } from '@ghostline/core/internal/trainer';
import { demand, demandCount, demandKnown, demandTickRate } from '../check.js';
import { correctionOf, targetsOf } from '../motion/correction.js';
import { type Features, featuresOf, inputsOf, KNOTS, MOTION_ENCODING, SIDES } from '../motion/features.js';
import { Forecaster } from '../motion/forecaster.js';
import { createNetwork, type Network } from '../network/infer.js';
import { packWeights, type Shape, type Weights } from '../network/weights.js';
import { createLearner, type Example } from './learner.js';
import { randomFrom } from './random.js';
import { demandSeparate, type Recording } from './recordings.js';
import type { Progress, TrainingOptions } from './train.js';

/** The options of `trainMotion`. Each recording's `world` is its course, on the x-z plane. */
export interface MotionTrainingOptions
  extends Pick<TrainingOptions<Motion, Course>, 'training' | 'validation' | 'seed'> {
  /** The recordings' ticks a second. Give `createMotionTwin` the same. */
  tickRate: number;
  /** The learning rate falls to nothing over them. Too few miss detail; too many learn the tracks by heart. Default: 8. */
  rounds?: number;
  /** Is called after each round. */
  onProgress?(progress: Progress): void;
}

/** A forecast, and where the player really was at each of its knots. */
interface Outage {
  features: Features;
  real: Vec3[];
}

const { name, frameSize, contextSize, outputs } = MOTION_ENCODING;
const SHAPE: Shape = { kind: 'windowed', frames: 0, frameSize, contextSize, hidden: 32, outputs };
const [BATCHES_PER_ROUND, BATCH, RATE] = [200, 256, 0.004];
/** Seconds from one outage to the next. Closer ones are too alike to teach more. */
const SPACING = 0.2;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];

/** `tick` need not be whole. */
function positionAt(states: readonly Motion[], tick: number): Vec3 {
  const [from, to] = [states[Math.floor(tick)].position, states[Math.ceil(tick)].position];
  const between = (axis: keyof Vec3): number => from[axis] + (tick % 1) * (to[axis] - from[axis]);
  return { x: between('x'), y: between('y'), z: between('z') };
}

/** Each recording starts with no route known, so that the network sees both first laps and later ones. */
function outagesIn({ race, world, states }: Recording<Motion, Course>, tickRate: number): Outage[] {
  demand(typeof world?.project === 'function', `the world of "${race}"`, 'a course from createCourse()', world);
  const forecaster = new Forecaster(world);
  const outages: Outage[] = [];
  for (let tick = 0; tick + Math.max(...KNOTS) * tickRate <= states.length - 1; tick++) {
    const isSound = forecaster.observe((1000 * tick) / tickRate, states[tick]);
    demand(isSound, `state ${tick} of "${race}"`, 'a finite position and velocity', states[tick]);
    if (tick % Math.ceil(SPACING * tickRate) !== 0) continue;
    const real = KNOTS.map((seconds) => positionAt(states, tick + seconds * tickRate));
    outages.push({ features: featuresOf(forecaster, world), real });
  }
  return outages;
}

/** The mean distance on the ground from the corrected forecast to the player, over all knots. */
function errorOf(network: Network, { features, real }: Outage): number {
  const misses = correctionOf(network, features).map(({ x, z }, i) => {
    const { position } = features.forecast[i];
    return Math.hypot(position.x + x - real[i].x, position.z + z - real[i].z);
  });
  return mean(misses);
}

/**
 * Trains the network that corrects a motion twin's forecast, and returns the weights of its best round.
 *
 * @example
 * const { kept, heldOut } = splitRecordings(laps, { races: ['final'], drivers: ['ann'] });
 * const weights = await trainMotion({ tickRate: 60, training: kept, validation: heldOut });
 * const text = JSON.stringify(weights);
 */
export async function trainMotion(options: MotionTrainingOptions): Promise<Weights> {
  demandKnown('trainMotion', options, ['tickRate', 'training', 'validation', 'rounds', 'seed', 'onProgress']);
  const { tickRate, rounds = 8, seed = 1 } = options;
  demandTickRate('trainMotion', tickRate);
  demandCount('the option "rounds" of trainMotion', rounds);
  demandCount('the option "seed" of trainMotion', seed, 0);
  demandSeparate(options.training, options.validation);
  const [training, validation] = (['training', 'validation'] as const).map((part) => {
    const outages = options[part].flatMap((recording) => outagesIn(recording, tickRate));
    demand(outages.length > 0, `the number of ${part} recordings over ${Math.max(...KNOTS)} s long`, 'above 0', 0);
    return outages;
  });
  const examples = training.flatMap(({ features, real }) =>
    SIDES.map((side): Example => ({ inputs: inputsOf(features, side), targets: targetsOf(features, real, side) })),
  );
  // The median miss, not the deviation: a few crashes would otherwise drown the ordinary corners.
  const scales = examples[0].targets.map((_, i) => median(examples.map(({ targets }) => Math.abs(targets[i]))) || 1);

  const random = randomFrom(seed);
  const draw = (): Example => examples[Math.floor(random() * examples.length)];
  const learner = await createLearner(SHAPE, examples, random, scales);
  let best: { error: number; weights: Weights } | undefined;
  try {
    for (let round = 1; round <= rounds; round++) {
      const losses = Array.from({ length: BATCHES_PER_ROUND }, (_, i) => {
        const rate = RATE * cosineDecay((round - 1 + i / BATCHES_PER_ROUND) / rounds);
        return learner.learn(Array.from({ length: BATCH }, draw), rate);
      });
      const network = createNetwork(SHAPE, learner.arrays());
      const error = mean(validation.map((outage) => errorOf(network, outage)));
      const isBest = !best || error < best.error;
      if (isBest) best = { error, weights: packWeights(name, SHAPE, learner.arrays()) };
      options.onProgress?.({ round, loss: mean(losses), error, isBest });
    }
  } finally {
    learner.dispose();
  }
  demand(best !== undefined && Number.isFinite(best.error), 'the validation error', 'finite', best?.error);
  return best.weights;
}
