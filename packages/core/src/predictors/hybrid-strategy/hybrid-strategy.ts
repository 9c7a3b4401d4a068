// The Hybrid Strategy Model: sender and receiver share a set of usual paths, the strategies, so an entity that follows
// one needs few packets.
//
//   beforehand:  recorded runs -> laps (runs.ts) -> means (cluster.ts) -> a set (strategies.ts) <-> JSON (format.ts)
//   sender:      true state -> the strategy that it is on (selector.ts) -> the snapshot's `strategy`
//   receiver:    the snapshot's `strategy` -> a trajectory along it (this file), or else the fallback's
//
// `path.ts` is the timed spline that all three use.
import { A_POSITIVE_NUMBER, checkOptions, demand, isObject } from '../../check.js';
import type { Motion } from '../../math/motion.js';
import { motion } from '../../math/motion.js';
import { clamp, spent } from '../../math/scalar.js';
import { addScaled, dot, length, scale, subtract, vec3 } from '../../math/vector.js';
import type { Annotator, Observation, Predictor, Tracker, TrackerContext } from '../../types/predictor.js';
import { straightLine } from '../straight-line.js';
import type { Path } from './path.js';
import { PACE_LIMIT, StrategySelector } from './selector.js';
import { meanSpeed, type Strategies, StrategySet } from './strategies.js';

/** The options of `hybridStrategy`. */
export interface HybridStrategyOptions {
  /** From `buildStrategies` or `loadStrategies`. Sender and receiver need the same set. */
  strategies: Strategies;
  /**
   * How far from a strategy an entity may be and still be put on it, in the game's unit. Too low, and a wide line falls
   * back to dead reckoning; too high, and the next street is chosen. Default: the distance covered in 0.5 s.
   */
  reach?: number;
  /** The model for an entity that is on no strategy. Default: `straightLine()`. */
  fallback?: Predictor;
}

const REACH_SECONDS = 0.5;
/** The time constants, in seconds, with which the entity's differences from the strategy die away. */
const SPEED_DECAY = 2;
/** The offset is critically damped, so it lasts twice this on average: as long as a difference in speed. */
const OFFSET_DECAY = 1;
const DRIFT_DECAY = 1;
/** A strategy is a long-term model: long gaps between updates are expected on one. */
const HORIZON_MS = 12_000;

const here = motion();

/** The receiver's half. It starts on the snapshot's own position and velocity, and eases onto the strategy. */
class StrategyTracker implements Tracker {
  private path: Path | undefined;
  private time = 0;
  private pathTime = 0;
  private pace = 1;
  private extraPace = 0;
  private readonly offset = vec3();
  private readonly drift = vec3();

  constructor(
    private readonly set: StrategySet,
    private readonly fallback: Tracker,
    private readonly warn: TrackerContext['warn'],
  ) {}

  get model(): string {
    return this.path ? 'strategy' : 'reckoning';
  }

  get horizon(): number | undefined {
    return this.path ? HORIZON_MS : this.fallback.horizon;
  }

  observe(observation: Observation): void {
    const { time, position, velocity, strategy } = observation;
    const { hash, paths } = this.set;
    this.fallback.observe(observation);
    this.path = strategy?.hash === hash ? paths[strategy.id] : undefined;
    if (strategy && strategy.hash !== hash) {
      const sets = `the sender's strategies have the hash ${strategy.hash}, but ours have ${hash}`;
      this.warn('strategies', `${sets}. Load the same file on both sides. Using dead reckoning.`);
    }
    if (!strategy || !this.path) return;
    this.time = time;
    this.pathTime = this.path.timeAt(strategy.distance);
    const speed = length(this.path.sample(this.pathTime, here).velocity);
    const paceNow = clamp(dot(velocity, here.velocity) / speed ** 2 || 0, 0, PACE_LIMIT);
    this.pace = clamp(strategy.speed / speed || 0, 0, PACE_LIMIT);
    this.extraPace = paceNow - this.pace;
    subtract(this.offset, position, here.position);
    addScaled(this.drift, velocity, here.velocity, -paceNow);
  }

  sample(time: number, out: Motion): void {
    if (!this.path) {
      this.fallback.sample(time, out);
      return;
    }
    const { position, velocity } = out;
    const seconds = (time - this.time) / 1000;
    const t = Math.max(0, seconds);
    const travelled = this.pace * t + this.extraPace * spent(t, SPEED_DECAY);
    this.path.sample(this.pathTime + 1000 * travelled, out);
    scale(velocity, velocity, this.pace + this.extraPace * Math.exp(-t / SPEED_DECAY));
    const offsetFade = Math.exp(-t / OFFSET_DECAY);
    addScaled(position, position, this.offset, (1 + t / OFFSET_DECAY) * offsetFade);
    addScaled(velocity, velocity, this.offset, (-t / OFFSET_DECAY ** 2) * offsetFade);
    const driftFade = Math.exp(-t / DRIFT_DECAY);
    addScaled(position, position, this.drift, t * driftFade);
    addScaled(velocity, velocity, this.drift, (1 - t / DRIFT_DECAY) * driftFade);
    // Before the snapshot, the fades would grow without bound.
    addScaled(position, position, velocity, seconds - t);
  }
}

/**
 * The Hybrid Strategy Model. Give it as the `predictor` of both `createSender` and the receiver.
 *
 * @example
 * const predictor = hybridStrategy({ strategies: loadStrategies(await (await fetch('strategies.json')).text()) });
 * const sender = createSender({ predictor, rule: errorThreshold({ distance: 2 }) });
 * const remotes = createRemotes({ predictor });
 */
export function hybridStrategy(options: HybridStrategyOptions): Predictor {
  const takes = 'strategies from buildStrategies() or loadStrategies()';
  checkOptions('hybridStrategy', options, {
    strategies: [(value) => value instanceof StrategySet, takes],
    reach: A_POSITIVE_NUMBER,
    fallback: [
      (value) => isObject(value) && typeof value.createTracker === 'function',
      'a predictor like straightLine()',
    ],
  });
  const { strategies, fallback = straightLine() } = options;
  demand(strategies instanceof StrategySet, 'the option "strategies" of hybridStrategy', takes, strategies);
  const reach = options.reach ?? REACH_SECONDS * meanSpeed(strategies.paths);
  return {
    name: 'hybridStrategy',
    createTracker: (context: TrackerContext): Tracker =>
      new StrategyTracker(strategies, fallback.createTracker(context), context.warn),
    createAnnotator: (): Annotator => new StrategySelector(strategies, reach),
  };
}
