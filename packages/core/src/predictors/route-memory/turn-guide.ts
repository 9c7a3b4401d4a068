import { clamp, spent } from '../../math/scalar.js';
import { addScaled, copy, cross, dot, normalize, reject, scale, subtract, type Vec3, vec3 } from '../../math/vector.js';
import type { Motion } from '../predictor.js';
import type { Guide } from './guide.js';
import { middleOf, type Present } from './present.js';
import { ACCELERATION, byTerm, LOOSE_DOUBTS as DOUBTS, FIRST_VARIANT, TREND, VELOCITY } from './terms.js';

const [STRAIGHT, CIRCLE, USUAL_SPEED] = [FIRST_VARIANT, FIRST_VARIANT + 1, FIRST_VARIANT + 2];
const PRIORS = [
  byTerm({ [VELOCITY]: 1, [ACCELERATION]: 0.5, [TREND]: 0.2, [STRAIGHT]: 0.2, [USUAL_SPEED]: 0.2 }),
  byTerm({ [VELOCITY]: 1, [ACCELERATION]: 0.5, [STRAIGHT]: 0.1, [CIRCLE]: -0.2 }),
  byTerm({ [VELOCITY]: 0.7, [ACCELERATION]: 0.2 }),
];

/** A turn is taken to die away over this many seconds; one variant holds it for ever. */
const TURN_LIFE = 1.2;
const FASTEST_TURN = 4;
/** Simpson's rule needs an even number. */
const STEPS = 4;

const other = vec3();

/** Reckons from the last snapshots alone: the entity carries on round its present turn. */
export class TurnGuide implements Guide {
  readonly name = 'reckoning';
  readonly promise = 1;
  readonly loyalty = 0;
  readonly horizon = 1500;
  readonly priors = PRIORS;
  readonly doubts = DOUBTS;
  readonly paceLife = 1e3;
  readonly lineLife = 1e3;
  private speed = 0;
  private typicalSpeed = 0;
  /** Radians per second, towards `side`. */
  private turn = 0;
  private readonly origin = vec3();
  private readonly ahead = vec3();
  private readonly side = vec3();

  prepare({ position, direction, speed, typicalSpeed, normal, readings: [now, before] }: Present): number {
    copy(this.origin, position);
    copy(this.ahead, direction);
    this.speed = speed;
    this.typicalSpeed = typicalSpeed;
    normalize(this.side, cross(this.side, normal, direction));
    const seconds = middleOf(now) - middleOf(before);
    const sine = dot(cross(other, before.velocity, now.velocity), normal);
    const cosine = dot(reject(other, before.velocity, normal), now.velocity);
    // An about-turn within one step is a bounce or a change of mind, and says nothing of the next step.
    this.turn = seconds > 0 && cosine > 0 ? clamp(Math.atan2(sine, cosine) / seconds, -FASTEST_TURN, FASTEST_TURN) : 0;
    return 1;
  }

  sample(t: number, { position, velocity }: Motion): void {
    let along = 0;
    let across = 0;
    let angle = 0;
    // Once the turn has died away, the rest is straight.
    const turning = Math.min(t, 3 * TURN_LIFE);
    for (let i = 0; i <= STEPS; i++) {
      angle = this.turn * (t < 0 ? (turning * i) / STEPS : spent((turning * i) / STEPS, TURN_LIFE));
      const weight =
        ((i % STEPS === 0 ? 1 : 2 + 2 * (i % 2)) * turning) / (3 * STEPS) + (i === STEPS ? t - turning : 0);
      along += weight * Math.cos(angle);
      across += weight * Math.sin(angle);
    }
    this.place(position, along, across);
    addScaled(
      velocity,
      scale(velocity, this.ahead, this.speed * Math.cos(angle)),
      this.side,
      this.speed * Math.sin(angle),
    );
  }

  /** No turn at all; a turn that lasts; and a return to the usual speed. */
  vary(t: number, { position, velocity }: Motion, [straight, circle, usual]: readonly Vec3[]): void {
    const { turn } = this;
    subtract(straight, this.place(straight, t, 0), position);
    if (Math.abs(turn * t) < 1e-6) copy(circle, straight);
    else subtract(circle, this.place(circle, Math.sin(turn * t) / turn, (1 - Math.cos(turn * t)) / turn), position);
    scale(usual, velocity, clamp(this.typicalSpeed / this.speed - 1, -1, 1) * (t - spent(t, 2)));
  }

  private place(out: Vec3, along: number, across: number): Vec3 {
    return addScaled(out, addScaled(out, this.origin, this.ahead, this.speed * along), this.side, this.speed * across);
  }
}
