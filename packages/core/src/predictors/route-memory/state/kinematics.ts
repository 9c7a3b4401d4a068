import { clamp, uptake } from '../../../math/scalar.js';
import {
  addScaled,
  copy,
  dot,
  length,
  lerp,
  rate,
  scale,
  subtract,
  type Vec3,
  vec3,
  zero,
} from '../../../math/vector.js';
import type { History, Observation } from '../../../types/predictor.js';
import { type Axes, aim, createAxes, intoAxes, steering } from './axes.js';

/** The seconds over which steering is averaged, and over which the lag of velocities is judged. */
const SHORT_TREND = 0.3;
const LONG_TREND = 1.2;
const LAG_LIFE = 10;
/** Snapshots closer than this differ mostly by noise, so they are read two at a time. */
const SHORTEST_STRIDE_MS = 20;

const [from, to, change] = [vec3(), vec3(), vec3()];

/** How an entity moves at its newest snapshot. Times are in seconds, and vectors in the world unless stated. */
export class Kinematics {
  readonly position = vec3();
  /** As sent, or else the mean since the snapshot before; and the same one snapshot earlier. */
  readonly velocity = vec3();
  readonly lastVelocity = vec3();
  /** The mean velocity since the snapshot before, and the seconds since then. */
  readonly chord = vec3();
  span = 0;
  /** The latest three, newest first. */
  readonly accelerations = [vec3(), vec3(), vec3()];
  /** What the positions say of the velocity, less `velocity`: noise, or a change between two snapshots. */
  readonly chordGap = vec3();
  readonly axes: Axes = createAxes();
  /** These five are in `axes`. */
  readonly travel = vec3();
  readonly steering = vec3();
  readonly lastSteering = vec3();
  readonly shortTrend = vec3();
  readonly longTrend = vec3();
  speed = 0;
  /** Since the snapshot before; 0 if nothing is known of a change since then. */
  elapsed = 0;
  /** How long ago `velocity` held. A mean is half an interval old, and many games send velocities a tick old. */
  lag = 0;
  hasSentVelocity = false;
  /** Sums for the fit of `lag`. */
  lagProduct = 0;
  lagSize = 0;
}

/**
 * Writes the mean velocity between two snapshots, and returns the seconds between them. Stamps that are unusually close
 * may be true, or may have been made in a burst: the distance covered at `speed` tells which.
 */
function meanVelocity(out: Vec3, history: History, older: number, newer: number, speed: number): number {
  const stamped = (history.time(newer) - history.time(older)) / 1000;
  const plausible = (history.interval * (older - newer)) / 2000;
  subtract(out, history.position(newer, to), history.position(older, from));
  const seconds = stamped >= plausible ? stamped : clamp(length(out) / speed || plausible, stamped, plausible);
  scale(out, out, 1 / seconds);
  return seconds;
}

/** Takes the newest snapshot, which is in the history already. */
export function measure(latest: Kinematics, observation: Observation, history: History): void {
  const { velocity, lastVelocity, accelerations, chord, chordGap } = latest;
  const known = observation.teleport ? 0 : history.length - 1;
  const stride = history.interval < SHORTEST_STRIDE_MS && known >= 4 ? 2 : 1;
  const isSent = observation.sent.velocity;
  latest.hasSentVelocity = isSent;
  latest.span = 0.001;
  copy(latest.position, observation.position);
  if (known > 0) latest.span = meanVelocity(chord, history, stride, 0, latest.speed);
  else copy(chord, observation.velocity);
  copy(velocity, isSent ? observation.velocity : chord);
  latest.speed = length(velocity);

  if (known < (isSent ? 1 : 2)) {
    copy(lastVelocity, velocity);
    for (const vector of [...accelerations, chordGap, latest.steering, latest.shortTrend, latest.longTrend])
      zero(vector);
    latest.elapsed = latest.lag = 0;
    return;
  }
  if (isSent) {
    latest.elapsed = latest.span;
    history.velocity(stride, lastVelocity);
    fitLag(latest);
  } else {
    latest.lag = latest.span / 2;
    latest.elapsed = latest.lag + meanVelocity(lastVelocity, history, 2 * stride, stride, latest.speed) / 2;
    meanVelocity(chordGap, history, Math.min(4 * stride, known), 0, latest.speed);
    subtract(chordGap, chordGap, velocity);
  }
  copy(accelerations[2], accelerations[1]);
  copy(accelerations[1], accelerations[0]);
  rate(accelerations[0], lastVelocity, velocity, latest.elapsed);
}

/** Sets `lag` and `chordGap`. The chord of velocities that are up to date lies half way between them. */
function fitLag(latest: Kinematics): void {
  const { chordGap, velocity, span } = latest;
  subtract(change, velocity, latest.lastVelocity);
  subtract(chordGap, latest.chord, velocity);
  const keep = 1 - uptake(span, LAG_LIFE);
  // Weighted by the size of the change and not its square, so that a few collisions do not decide.
  const size = length(change);
  latest.lagProduct = latest.lagProduct * keep - (dot(chordGap, change) / size || 0);
  latest.lagSize = latest.lagSize * keep + size;
  const share = latest.lagSize > 0 ? clamp(latest.lagProduct / latest.lagSize, 0, 0.6) : 0.5;
  latest.lag = (0.5 - share) * span;
  addScaled(chordGap, chordGap, change, share);
}

/** Turns the axes to the new velocity, once `axes.above` is settled, and reads the motion in them. */
export function turnAxes(latest: Kinematics): void {
  const { axes, elapsed, shortTrend, longTrend } = latest;
  aim(axes, latest.velocity);
  intoAxes(latest.travel, axes, latest.velocity);
  if (elapsed === 0) return;
  copy(latest.lastSteering, latest.steering);
  steering(latest.steering, intoAxes(from, axes, latest.lastVelocity), latest.travel, elapsed);
  lerp(shortTrend, shortTrend, latest.steering, uptake(elapsed, SHORT_TREND));
  lerp(longTrend, longTrend, latest.steering, uptake(elapsed, LONG_TREND));
}
