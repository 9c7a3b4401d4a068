import { clamp, uptake } from '../../math/scalar.js';
import {
  addScaled,
  copy,
  cross,
  dot,
  length,
  lerp,
  normalize,
  rate,
  scale,
  subtract,
  type Vec3,
  vec3,
} from '../../math/vector.js';
import type { History, Observation } from '../predictor.js';
import { anyPerpendicular } from './frame.js';

/** How far back each reading is taken, in seconds: now, one step ago, and far enough for noise to average out. */
const LOOK_BACK = [0, 0.07, 0.27];
const TYPICAL_SPEED_LIFE = 8;
const PLANE_LIFE = 60;
/** A sent speed this many times what the last one and the positions show is a glitch, until another confirms it. */
const GLITCH = 1.4;

/** A velocity, and the span (in seconds before the newest snapshot, so 0 or less) of which it is the mean. */
export interface Reading {
  velocity: Vec3;
  from: number;
  to: number;
}

const reading = (): Reading => ({ velocity: vec3(), from: 0, to: 0 });
export const middleOf = ({ from, to }: Reading): number => (from + to) / 2;

const [a, b, axis] = [vec3(), vec3(), vec3()];

/** What is known of an entity at its newest snapshot, in the terms that guides compare themselves with. */
export class Present {
  /** Seconds since the snapshot before, and from this one to the middle of the time for which it will be drawn. */
  elapsed = 0;
  lead = 0;
  time = 0;
  speed = 0;
  typicalSpeed = 0;
  readonly position = vec3();
  readonly velocity = vec3();
  readonly direction = vec3();
  /** The normal of the plane in which the entity mostly turns. Learned, so that no axis need be named. */
  readonly normal = vec3();
  readonly readings = LOOK_BACK.map(reading);
  /** The chord from the last position but one, to set beside the velocities sent. */
  readonly chord = reading();
  private readonly turns = vec3();
  private lagProduct = 0;
  private lagSquare = 0;

  observe({ time, age, position, velocity, teleport, sent }: Observation, history: History): void {
    this.elapsed = teleport ? 0 : (time - this.time) / 1000;
    this.time = time;
    this.lead = clamp(age + Math.min(history.interval, 500) / 2, 50, 10_000) / 1000;
    copy(this.position, position);
    if (sent.velocity && history.length > 1) this.readChord(this.chord, history, 0);
    else this.chord.from = 0;
    const known = Math.max(this.speed, length(this.chord.velocity), this.typicalSpeed);
    const wasCruising = history.length > 8 && this.speed > 0.7 * this.typicalSpeed;
    const claimed = normalize(this.direction, velocity);
    const trust = sent.velocity && wasCruising && claimed > GLITCH * known ? known / claimed : 1;
    this.speed = claimed * trust;
    scale(this.velocity, velocity, trust);
    const share = uptake(this.elapsed, this.speed > 1.3 * this.typicalSpeed ? 1 : TYPICAL_SPEED_LIFE);
    this.typicalSpeed += (this.speed - this.typicalSpeed) * (this.typicalSpeed > 0 ? share : 1);

    const lag = sent.velocity ? this.judgeLag(history) : 0;
    let index = 0;
    for (let i = 0; i < LOOK_BACK.length; i++) {
      index = i === 0 ? 0 : this.indexBefore(history, index, LOOK_BACK[i]);
      const out = this.readings[i];
      if (sent.velocity || history.length < 2) {
        history.velocity(index, out.velocity);
        if (i === 0) scale(out.velocity, out.velocity, trust);
        out.from = out.to = (history.time(index) - time) / 1000 - lag;
      } else this.readChord(out, history, Math.min(index, history.length - 2));
    }
    this.learnPlane();
  }

  /** The first snapshot after `index` that is at least that old, or else the oldest. */
  private indexBefore(history: History, index: number, seconds: number): number {
    let found = Math.min(index + 1, history.length - 1);
    while (found < history.length - 1 && this.time - history.time(found) < seconds * 1000) found++;
    return found;
  }

  private readChord(out: Reading, history: History, index: number): void {
    const older = this.indexBefore(history, index, (this.time - history.time(index)) / 1000 + LOOK_BACK[1]);
    out.from = (history.time(older) - this.time) / 1000;
    out.to = (history.time(index) - this.time) / 1000;
    rate(out.velocity, history.position(older, a), history.position(index, b), out.to - out.from);
  }

  /** Many games send the velocity of the step just ended. Chords show by how many seconds it trails. */
  private judgeLag(history: History): number {
    const seconds = history.length > 1 ? (history.time(0) - history.time(1)) / 1000 : Infinity;
    if (seconds < 0.25) {
      rate(axis, history.position(1, a), history.position(0, b), seconds);
      subtract(axis, axis, lerp(a, history.velocity(0, a), history.velocity(1, b), 0.5));
      rate(a, b, history.velocity(0, a), seconds);
      this.lagProduct = this.lagProduct * 0.99 + dot(axis, a);
      this.lagSquare = this.lagSquare * 0.99 + dot(a, a);
    }
    return this.lagSquare > 0 ? clamp(this.lagProduct / this.lagSquare, -0.1, 0.1) : 0;
  }

  private learnPlane(): void {
    const { turns, normal, direction } = this;
    cross(axis, this.readings[2].velocity, this.readings[0].velocity);
    scale(turns, turns, 1 - uptake(this.elapsed, PLANE_LIFE));
    addScaled(turns, turns, axis, dot(axis, turns) < 0 ? -this.elapsed : this.elapsed);
    if (normalize(normal, turns) === 0) anyPerpendicular(normal, direction);
  }
}
