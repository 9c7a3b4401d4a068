import type { Motion } from '../../math/motion.js';
import { motion } from '../../math/motion.js';
import { clamp } from '../../math/scalar.js';
import { distance, distanceSquared, length, scale, vec3 } from '../../math/vector.js';
import type { Annotator, Observation, StrategyFix } from '../../types/predictor.js';
import type { Knot, Path } from './path.js';
import type { StrategySet } from './strategies.js';

/** The entity's last few seconds, which tell its pace and which strategy it is really on. */
const TRACE_STEP_MS = 200;
const TRACE_STEPS = 30;
/** Agreement with a strategy counts for less the longer ago it was. */
const FIT_DECAY_MS = 1000;
/** A measured pace is pulled towards the strategy's own, as if that had been kept for this long as well. */
const PRIOR_MS = 4000;
/** A gap in velocity costs as much as the gap in position that it opens in this many seconds. */
const VELOCITY_SECONDS = 0.7;
/** An open strategy with less than this left is no use. */
const LEAST_LEFT_MS = 500;
/** An entity this many times faster or slower than a strategy is not following it. */
export const PACE_LIMIT = 3;

const here = motion();
const paced = vec3();

/** The sender's half of the Hybrid Strategy Model: picks the strategy that an entity is on. */
export class StrategySelector implements Annotator {
  /** Newest first. */
  private readonly trace: Knot[] = [];

  constructor(
    private readonly set: StrategySet,
    private readonly reach: number,
  ) {}

  watch({ time, position, teleport }: Observation): void {
    const { trace } = this;
    if (teleport) trace.length = 0;
    if (trace.length > 0 && time - trace[0].time < TRACE_STEP_MS) return;
    if (trace.unshift({ ...position, time }) > TRACE_STEPS) trace.pop();
  }

  annotate(state: Observation): StrategyFix | undefined {
    let best: StrategyFix | undefined;
    let least = Infinity;
    for (const [id, path] of this.set.paths.entries()) {
      for (const time of path.passes(state, this.reach)) {
        const speed = length(path.sample(time, here).velocity);
        const ratio = length(state.velocity) / speed;
        if (!(ratio < PACE_LIMIT && ratio > 1 / PACE_LIMIT)) continue;
        if (!path.closed && path.duration - time < LEAST_LEFT_MS) continue;
        const { pace, residual } = this.fitRecentPath(path, time, state);
        const cost = residual + gapSquared(path.sample(time, here), pace, state);
        if (cost >= least) continue;
        least = cost;
        best = { hash: this.set.hash, id, distance: path.distanceAt(time), speed: speed * pace };
      }
    }
    return best;
  }

  /** The pace that the entity has kept along a path, and the mean square by which the path misses its recent past. */
  private fitRecentPath(path: Path, pathTime: number, { time }: Observation): { pace: number; residual: number } {
    let [earliest, ago] = [pathTime, 0];
    for (const knot of this.trace) {
      const earlier = path.project(knot, earliest - (time - knot.time - ago));
      if (distance(path.sample(earlier, here).position, knot) > this.reach) break;
      [earliest, ago] = [earlier, time - knot.time];
    }
    const pace = clamp((pathTime - earliest + PRIOR_MS) / (ago + PRIOR_MS), 1 / PACE_LIMIT, PACE_LIMIT);
    let [sum, weights] = [0, 1e-9];
    for (const knot of this.trace) {
      const weight = Math.exp((knot.time - time) / FIT_DECAY_MS);
      sum += weight * distanceSquared(path.sample(pathTime - pace * (time - knot.time), here).position, knot);
      weights += weight;
    }
    return { pace, residual: sum / weights };
  }
}

const gapSquared = (onPath: Motion, pace: number, state: Motion): number =>
  distanceSquared(onPath.position, state.position) +
  distanceSquared(scale(paced, onPath.velocity, pace), state.velocity) * VELOCITY_SECONDS ** 2;
