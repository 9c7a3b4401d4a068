import { clamp, uptake } from '../../math/scalar.js';
import { addScaled, copy, dot, length, lerp, rate, subtract, type Vec3, vec3, zero } from '../../math/vector.js';
import type { History, Observation } from '../predictor.js';
import { type Axes, aim, createAxes, intoAxes, steering } from './axes.js';

/** The seconds over which steering is averaged, and over which the lag of velocities is judged. */
const SHORT_TREND = 0.3;
const LONG_TREND = 1.2;
const LAG_LIFE = 10;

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
  /** Sums for the least-squares fit of `lag`. */
  lagProduct = 0;
  lagSquare = 0;
}

/** The mean velocity between two snapshots of the history. */
const meanVelocity = (out: Vec3, history: History, older: number, newer: number): Vec3 =>
  rate(
    out,
    history.position(older, from),
    history.position(newer, to),
    Math.max(history.time(newer) - history.time(older), history.interval / 2) / 1000,
  );

/** Takes the newest snapshot, which is in the history already. */
export function measure(now: Kinematics, observation: Observation, history: History): void {
  const { velocity, lastVelocity, accelerations, chord, chordGap } = now;
  const count = observation.teleport ? 1 : history.length;
  const isSent = observation.sent.velocity;
  now.hasSentVelocity = isSent;
  copy(now.position, observation.position);
  if (count < 2) copy(chord, observation.velocity);
  else meanVelocity(chord, history, 1, 0);
  copy(velocity, isSent ? observation.velocity : chord);
  const span = count < 2 ? 0.001 : Math.max(history.time(0) - history.time(1), history.interval / 2) / 1000;
  now.span = span;
  now.speed = length(velocity);

  if (count < (isSent ? 2 : 3)) {
    copy(lastVelocity, velocity);
    for (const vector of [...accelerations, chordGap, now.steering, now.shortTrend, now.longTrend]) zero(vector);
    now.elapsed = now.lag = 0;
    return;
  }
  copy(accelerations[2], accelerations[1]);
  copy(accelerations[1], accelerations[0]);
  if (isSent) {
    now.elapsed = span;
    subtract(change, velocity, history.velocity(1, lastVelocity));
    subtract(chordGap, chord, velocity);
    const keep = 1 - uptake(span, LAG_LIFE);
    // Weighed by the size of the change and not its square, so that a few collisions do not decide.
    const size = length(change);
    now.lagProduct = now.lagProduct * keep - (dot(chordGap, change) / size || 0);
    now.lagSquare = now.lagSquare * keep + size;
    const share = now.lagSquare > 0 ? clamp(now.lagProduct / now.lagSquare, 0, 0.6) : 0.5;
    now.lag = (0.5 - share) * span;
    addScaled(chordGap, chordGap, change, share);
  } else {
    now.elapsed = Math.max(history.time(0) - history.time(2), history.interval) / 2000;
    meanVelocity(lastVelocity, history, 2, 1);
    subtract(chordGap, meanVelocity(change, history, Math.min(4, count - 1), 0), velocity);
    now.lag = span / 2;
  }
  rate(accelerations[0], lastVelocity, velocity, now.elapsed);
}

/** Turns the axes to the new velocity, once `axes.above` is settled, and reads the motion in them. */
export function turnAxes(now: Kinematics): void {
  const { axes, elapsed, shortTrend, longTrend } = now;
  aim(axes, now.velocity);
  intoAxes(now.travel, axes, now.velocity);
  if (elapsed === 0) return;
  copy(now.lastSteering, now.steering);
  steering(now.steering, intoAxes(from, axes, now.lastVelocity), now.travel, elapsed);
  lerp(shortTrend, shortTrend, now.steering, uptake(elapsed, SHORT_TREND));
  lerp(longTrend, longTrend, now.steering, uptake(elapsed, LONG_TREND));
}
