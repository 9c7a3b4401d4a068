import { copyQuat, fromAxisAngle, multiply, type Quat, quat, rotate, turnBy } from '../math/quaternion.js';
import { spent, uptake } from '../math/scalar.js';
import {
  addScaled,
  copy,
  cross,
  distance,
  dot,
  length,
  lerp,
  normalize,
  reject,
  scale,
  type Vec3,
  vec3,
  zero,
} from '../math/vector.js';
import type { Observation } from '../predictors/predictor.js';
import { Travel } from './travel.js';

/** The time over which a speed is remembered. */
const SPEED_LIFE_MS = 2000;
/** A skid is over in about this long, and the body is back in line with its path. */
const SLIP_LIFE_MS = 600;
const SPIN_JUDGING_MS = 1500;
/** Below this share of its recent speed, the direction of travel says little about the heading. */
const CREEP = 0.05;
/** A body whose own up has lately been this far from the world's (a cosine: 60°) is not bound to the ground. */
const STEEP = 0.5;
const AEROBATIC_MS = 10_000;

const direction = vec3();
const from = vec3();
const flatFrom = vec3();
const flatTo = vec3();
const side = vec3();
const spin = vec3();
const turn = quat();

/**
 * Predicts rotation. A body that has been pointing where it goes turns with its predicted path. Whatever spin that
 * does not explain carries on for as long as such spin has lasted before: for ever on a wheel, briefly in a skid.
 */
export class Heading {
  private time = 0;
  private hasRotation = false;
  private followsPath = false;
  private isLevel = false;
  private speed = 0;
  private readonly rotation = quat();
  private readonly direction = vec3();
  private readonly travel = new Travel();
  private steepAt = -Infinity;
  /** The body's usual direction of travel, in the world's frame at the last snapshot. */
  private readonly alignedDirection = vec3();
  private readonly spin = vec3();
  private spinSize = 0;
  private spinChange = 0;

  constructor(
    private readonly up: Vec3,
    private readonly forward: Vec3,
  ) {}

  observe(observation: Observation, faceTravel: boolean): void {
    const { time, velocity, rotation, sent, teleport } = observation;
    if (this.hasRotation && !sent.rotation && !teleport) return;
    const elapsed = teleport ? 0 : time - this.time;
    const speed = normalize(direction, velocity);
    this.speed = Math.max(speed, this.speed * (1 - uptake(elapsed, SPEED_LIFE_MS)));
    const isMoving = speed > CREEP * this.speed;
    this.time = time;
    this.hasRotation ||= sent.rotation;
    copyQuat(this.rotation, rotation);

    if (this.hasRotation) {
      this.followsPath = isMoving && this.travel.judge(observation, direction, this.forward, elapsed);
      if (dot(rotate(side, this.up, rotation), this.up) < STEEP) this.steepAt = time;
      this.judgeSpin(observation.angularVelocity, elapsed);
      normalize(this.alignedDirection, rotate(from, this.travel.mean, rotation));
      // A game that sends one angle wants one back.
      this.isLevel = length(reject(side, rotation, this.up)) < 1e-9;
    } else this.followsPath = faceTravel;
    if (isMoving) copy(this.direction, direction);
  }

  orient(time: number, velocity: Vec3, out: Quat): void {
    const elapsed = Math.max(0, time - this.time);
    const life = this.spinSize / this.spinChange;
    turnBy(out, this.rotation, this.spin, (life < 1e9 ? spent(elapsed, life || 1e-9) : elapsed) / 1000);
    if (!this.followsPath) return;
    const creep = Math.max(0, CREEP * this.speed - length(velocity));
    if (normalize(direction, addScaled(direction, velocity, this.direction, 2 * creep)) === 0) {
      copy(direction, this.direction);
    }
    if (!this.hasRotation) copy(from, this.forward);
    else normalize(from, lerp(from, this.alignedDirection, this.direction, Math.exp(-elapsed / SLIP_LIFE_MS)));
    if (this.time - this.steepAt < AEROBATIC_MS) this.arc(out, from, direction);
    else this.steer(out, from, direction);
  }

  /** The shortest arc, which carries a body over the top of a loop. */
  private arc(out: Quat, start: Vec3, end: Vec3): void {
    const sine = normalize(side, cross(side, start, end));
    if (sine > 1e-9) turnBy(out, out, side, Math.atan2(sine, dot(start, end)));
  }

  /** Pitches, then yaws about `up`. The shortest arc would roll the body over half way round a sloping hairpin. */
  private steer(out: Quat, start: Vec3, end: Vec3): void {
    const { up } = this;
    const levelStart = normalize(flatFrom, reject(flatFrom, start, up));
    const levelEnd = normalize(flatTo, reject(flatTo, end, up));
    if (levelStart < 1e-6 || length(end) === 0) return;
    const pitch = this.isLevel ? 0 : Math.atan2(dot(end, up), levelEnd) - Math.atan2(dot(start, up), levelStart);
    if (pitch !== 0) multiply(out, fromAxisAngle(turn, cross(side, flatFrom, up), pitch), out);
    const yaw = levelEnd < 1e-6 ? 0 : Math.atan2(dot(cross(side, flatFrom, flatTo), up), dot(flatFrom, flatTo));
    multiply(out, fromAxisAngle(turn, up, yaw), out);
  }

  private judgeSpin(angularVelocity: Vec3, elapsed: number): void {
    copy(spin, angularVelocity);
    if (elapsed > 0) {
      const hadSpin = length(this.spin) > 0 || this.spinSize > 0;
      if (this.followsPath) this.removePathTurn();
      const share = uptake(elapsed, SPIN_JUDGING_MS);
      this.spinSize += (length(spin) - this.spinSize) * share;
      if (hadSpin) this.spinChange += (distance(spin, this.spin) / elapsed - this.spinChange) * share;
    }
    copy(this.spin, spin);
  }

  /** Yaw and pitch come from the path, so only a roll about the direction of travel is left. */
  private removePathTurn(): void {
    if (this.isLevel) zero(spin);
    else scale(spin, direction, dot(spin, direction));
  }
}
