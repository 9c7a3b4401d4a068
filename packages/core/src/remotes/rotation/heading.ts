// Predicts rotation. Spin carries on for as long as it has lasted before: for ever on a wheel, briefly in a flick of
// the mouse. Further ahead, a body that has been pointing where it goes turns with its predicted path instead.
import { copyQuat, type Quat, quat, rotate, turnBetween, turnBy } from '../../math/quaternion.js';
import { uptake } from '../../math/scalar.js';
import { copy, distanceSquared, dot, length, normalize, reject, type Vec3, vec3 } from '../../math/vector.js';
import type { Instant } from '../../timing/index.js';
import type { Observation } from '../../types/predictor.js';
import type { World } from '../world.js';
import { arc, steer } from './steering.js';
import { Travel } from './travel.js';

/** The times over which a speed, and a rate of turn, are remembered. */
const SPEED_LIFE_MS = 2000;
const TURN_LIFE_MS = 20_000;
/** This far ahead, spin and path count equally. */
const PATH_LEAD_MS = 400;
const SPIN_JUDGING_MS = 1500;
/** Below this share of its recent speed, the direction of travel says little about the heading. */
const CREEP = 0.05;
/** A body whose own up has lately been this far from the world's (a cosine: 60°) is not bound to the ground. */
const STEEP = 0.5;
const AEROBATIC_MS = 10_000;
/** The cosine, with up or down, of a direction that has no heading. */
const UPRIGHT = 0.99;

const direction = vec3();
const other = vec3();
const steered = quat();

export class Heading {
  /** The newest angular velocity, and the fastest that the entity has lately been seen to turn, in radians per second. */
  readonly spin = vec3();
  fastestTurn = 0;
  /** Whether `orient` needs the predicted velocity. */
  followsPath = false;
  /** Whether any snapshot has had a rotation. */
  isSent = false;
  #time = -Infinity;
  /** The mean square of the spin, and of its change per ms. Their ratio is how long a spin lasts. */
  #spinSquare = 0;
  #spinChange = 0;
  #recentSpeed = 0;
  /** The last direction of travel. */
  readonly #direction = vec3();
  /** The last rotation sent or, with none, the one that faces the last direction. */
  readonly #rotation = quat();
  /** Whether it has turned about `up` alone, and until when it is taken to be free of the ground. */
  #isLevel = false;
  #aerobaticUntil = -Infinity;
  readonly #travel = new Travel();
  readonly #sent: Quat;
  readonly #axes: Pick<World, 'up' | 'forward'>;

  /** `sent` is kept up to date with the newest rotation sent. */
  constructor(sent: Quat, axes: Pick<World, 'up' | 'forward'>) {
    this.#sent = sent;
    this.#axes = axes;
  }

  observe(observation: Observation, interval: number, faceTravel: boolean): void {
    const { time, velocity, rotation, angularVelocity, sent, teleport } = observation;
    const { up, forward } = this.#axes;
    if (this.isSent && !sent.rotation && !teleport) return;
    this.isSent ||= sent.rotation;
    const hasRotation = this.isSent;
    const elapsed = teleport ? 0 : Math.max(0, time - this.#time);
    const isFirst = this.#time === -Infinity;
    this.#time = time;
    const speed = normalize(direction, velocity);
    this.#recentSpeed = Math.max(speed, this.#recentSpeed * (1 - uptake(elapsed, SPEED_LIFE_MS)));
    const isMoving = speed > CREEP * this.#recentSpeed;
    // A hop on the spot says nothing of the way that a body faces.
    if (isMoving && (hasRotation || Math.abs(dot(direction, up)) < UPRIGHT)) copy(this.#direction, direction);
    copyQuat(steered, rotation);
    if (!hasRotation && faceTravel) steer(steered, forward, this.#direction, up, false);
    // After a pause, the turn was made at its end.
    const seconds = Math.max(interval / 2, Math.min(elapsed, 3 * interval)) / 1000;
    // One that faces its way turns in a teleport too, which a delay shows later.
    const seen =
      teleport && (hasRotation || isFirst) ? 0 : length(turnBetween(other, this.#rotation, steered)) / seconds;
    const remembered = this.fastestTurn * (1 - uptake(elapsed, TURN_LIFE_MS));
    this.fastestTurn = Math.max(remembered, seen, sent.angularVelocity ? length(angularVelocity) : 0);
    copyQuat(this.#rotation, steered);
    this.followsPath = hasRotation
      ? isMoving && this.#travel.judge(observation, direction, forward, elapsed)
      : faceTravel;
    if (!hasRotation) return;

    // The first spin to be estimated is no change from the none before it.
    if (elapsed > 0 && this.#spinSquare + length(this.spin) > 0) {
      const share = uptake(elapsed, SPIN_JUDGING_MS);
      this.#spinSquare += (dot(angularVelocity, angularVelocity) - this.#spinSquare) * share;
      this.#spinChange += (distanceSquared(angularVelocity, this.spin) / elapsed - this.#spinChange) * share;
    }
    copy(this.spin, angularVelocity);
    if (dot(rotate(other, up, rotation), up) < STEEP) this.#aerobaticUntil = time + AEROBATIC_MS;
    // A game that sends one angle wants one back.
    this.#isLevel = length(reject(other, rotation, up)) < 1e-9;
  }

  /**
   * Writes the rotation at the instant's `easedTime`, at any scale, of a body that then has that velocity. Returns false for
   * one that rests in the past, of which the last direction says nothing.
   */
  orient(instant: Instant, { x, y, z }: Vec3, out: Quat): boolean {
    const { up, forward } = this.#axes;
    const lead = Math.max(0, instant.easedTime - this.#time);
    copyQuat(out, this.#sent);
    if (this.isSent) {
      // Far beyond its life, a spin says nothing: the body is as likely to have turned back.
      const lives = (lead * this.#spinChange) / (this.#spinSquare + 1e-12);
      const seconds = lead / (1 + lives * Math.sqrt(lives)) / 1000;
      // Turns are scaled here, as V8 would allocate to pass a factor on from so long a function.
      other.x = this.spin.x * seconds;
      other.y = this.spin.y * seconds;
      other.z = this.spin.z * seconds;
      turnBy(out, out, other, 1);
    }
    if (!this.followsPath) return true;

    // Nearly at rest, it keeps the direction that it had.
    const creep = CREEP * this.#recentSpeed;
    const speed = Math.sqrt(x * x + y * y + z * z);
    // Straight up or down, a trace of that is enough to keep its yaw.
    const isUpright = Math.abs(x * up.x + y * up.y + z * up.z) > speed * (1 - 1e-9);
    const pull = speed === 0 ? 1 : Math.max(2 * (creep - speed), isUpright ? 1e-4 * speed : 0);
    direction.x = x + pull * this.#direction.x;
    direction.y = y + pull * this.#direction.y;
    direction.z = z + pull * this.#direction.z;
    if (!this.isSent) {
      steer(out, forward, direction, up, false);
      return speed > creep || instant.easedTime >= this.#time;
    }
    copyQuat(steered, this.#sent);
    if (this.#time < this.#aerobaticUntil) arc(steered, this.#direction, direction, up);
    else steer(steered, this.#direction, direction, up, this.#isLevel);
    const weight = lead ** 2 / (lead ** 2 + PATH_LEAD_MS ** 2);
    turnBetween(other, out, steered);
    other.x *= weight;
    other.y *= weight;
    other.z *= weight;
    turnBy(out, out, other, 1);
    return true;
  }
}
