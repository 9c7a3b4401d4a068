import { cosineDecay } from '@ghostline/core/internal/trainer';
import { demand, demandCount, demandKnown } from '../check.js';
import { type EngineName, historyOf, type Messages } from '../model.js';
import { historyFor, networkEngine } from '../network/engine.js';
import { createNetwork, type Network } from '../network/infer.js';
import { countWeights, type NetworkKind, packWeights, type Shape, type Weights } from '../network/weights.js';
import { createLearner, type Example, type Learner } from './learner.js';
import { collectExamples, type Lesson, validate } from './lesson.js';
import { randomFrom } from './random.js';
import { demandSeparate, findStarts, type Recording } from './recordings.js';

/** How one round of training went. */
export interface Progress {
  /** From 1. The first round sees only recorded states, and later ones the network's own roll-outs. */
  round: number;
  /** The mean loss over the round's batches, in scaled outputs. */
  loss: number;
  /** The mean `distance` at the end of roll-outs on the validation recordings. */
  error: number;
  /** Whether no earlier round had so low an `error`. */
  isBest: boolean;
}

/** The options of `trainEngine`. */
export interface TrainingOptions<State, World> {
  /** The recordings to learn from. */
  training: readonly Recording<State, World>[];
  /** The recordings that choose the best round. They must share no race and no driver with `training`. */
  validation: readonly Recording<State, World>[];
  /** How the network reads earlier ticks. Default: `'windowed'`. */
  kind?: NetworkKind;
  /** Units in each hidden layer. Default: 48. Too few miss detail; too many are slow, and learn the tracks by heart. */
  hidden?: number;
  /**
   * The most rounds. The learning rate falls to nothing over them. Too few, and the network drifts in long outages; too
   * many are slow. Default: 12.
   */
  rounds?: number;
  /** New examples in each round. Too few, and it learns them by heart; too many are slow. Default: 12,000. */
  examples?: number;
  /**
   * Stops after this many rounds with no better validation error. Too low, and one unlucky round ends it. Default: 5.
   */
  patience?: number;
  /** The same seed and recordings give the same weights. Default: 1. */
  seed?: number;
  /** Is called after each round. */
  onProgress?(progress: Progress): void;
}

const COUNTS = ['hidden', 'rounds', 'examples', 'patience'] as const;
const BATCH = 256;
const RATE = 0.004;
/** Examples drawn for learning in a round, for each new one. */
const REUSE = 6;
/** Older rounds' examples are dropped, as their networks drifted in ways that the present one does not. */
const ROUNDS_KEPT = 3;
const EXAMPLES_PER_ROLL_OUT = 30;
const VALIDATION_ROLL_OUTS = 300;

function checkOptions<State, World>(options: TrainingOptions<State, World>): void {
  demandKnown('trainEngine', options, ['training', 'validation', 'kind', 'seed', 'onProgress', ...COUNTS]);
  const { training, validation, kind = 'windowed', seed = 1 } = options;
  for (const name of COUNTS) demandCount(`the option "${name}" of trainEngine`, options[name] ?? 1);
  demandCount('the option "seed" of trainEngine', seed, 0);
  demand(kind === 'windowed' || kind === 'recurrent', 'kind', '"windowed" or "recurrent"', kind);
  demandSeparate(training, validation);
}

/**
 * Trains one engine's network, and returns the weights of its best round.
 *
 * @example
 * const { kept, heldOut } = splitRecordings(recordings, { races: ['final'], drivers: ['ann'] });
 * const weights = await trainEngine(lesson, { training: kept, validation: heldOut, onProgress: console.log });
 * const text = JSON.stringify(weights);
 */
export async function trainEngine<State, M extends Messages, World, Name extends EngineName>(
  lesson: Lesson<State, M, World, Name>,
  options: TrainingOptions<State, World>,
): Promise<Weights> {
  checkOptions(options);
  demandCount("the lesson's rollOut", lesson.rollOut);
  const { kind = 'windowed', hidden = 48, rounds = 12, examples = 12_000, patience = 5, seed = 1 } = options;
  const { encoding, rollOut } = lesson;
  const { frameSize, contextSize, outputs } = encoding;
  const shape: Shape = { kind, frames: encoding.window.length, frameSize, contextSize, hidden, outputs };
  // Before the training, not after it.
  countWeights(shape);
  const random = randomFrom(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const span = { history: Math.max(historyFor(encoding), historyOf(lesson.model)), ahead: rollOut, spacing: 1 };
  const starts = findStarts(options.training, span);
  const validationStarts = findStarts(options.validation, span);
  const trials = Array.from({ length: VALIDATION_ROLL_OUTS }, () => pick(validationStarts));

  const fromRecordings = (): Example[] =>
    Array.from({ length: examples }, () => collectExamples(lesson, pick(starts), 1, () => true)).flat();
  function fromRollOuts(network: Network): Example[] {
    const count = Math.ceil(examples / Math.min(rollOut, EXAMPLES_PER_ROLL_OUT));
    const isKept = (): boolean => random() * rollOut < EXAMPLES_PER_ROLL_OUT;
    return Array.from({ length: count }, () => collectExamples(lesson, pick(starts), rollOut, isKept, network)).flat();
  }
  function trainRound(learner: Learner, pool: Example[], round: number): number {
    const batches = Math.ceil((REUSE * examples) / BATCH);
    let loss = 0;
    for (let i = 0; i < batches; i++) {
      const rate = RATE * cosineDecay((round - 1 + i / batches) / rounds);
      loss +=
        learner.learn(
          Array.from({ length: BATCH }, () => pick(pool)),
          rate,
        ) / batches;
    }
    return loss;
  }

  const recorded = fromRecordings();
  const learner = await createLearner(shape, recorded, random, lesson.scales);
  const pools = [recorded];
  let best: { round: number; error: number; weights: Weights } | undefined;
  try {
    for (let round = 1; round <= rounds && round - (best?.round ?? 0) <= patience; round++) {
      if (round > 1) pools.unshift(fromRollOuts(createNetwork(shape, learner.arrays())));
      pools.splice(ROUNDS_KEPT);
      const loss = trainRound(learner, pools.flat(), round);
      const weights = packWeights(encoding.name, shape, learner.arrays());
      const error = validate(lesson, networkEngine(encoding, weights), trials);
      const isBest = !best || error < best.error;
      if (isBest) best = { round, error, weights };
      options.onProgress?.({ round, loss, error, isBest });
    }
  } finally {
    learner.dispose();
  }
  demand(best !== undefined && Number.isFinite(best.error), 'the validation error', 'finite', best?.error);
  return best.weights;
}
