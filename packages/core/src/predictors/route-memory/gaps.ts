import { motion } from '../../math/hermite.js';
import { clamp, uptake } from '../../math/scalar.js';
import { copy, dot, length, rate, subtract, type Vec3, vec3 } from '../../math/vector.js';
import { alignFrame, createFrame } from './frame.js';
import type { Guide } from './guide.js';
import { middleOf, type Present, type Reading } from './present.js';
import {
  ACCELERATION,
  ACROSS,
  ALONG,
  AXES,
  CHORD,
  EARLY,
  FIRST_VARIANT,
  HABIT,
  LATE,
  OFFSET,
  TERMS,
  TREND,
  VARIANTS,
  VELOCITY,
} from './terms.js';

/** All in seconds. The guide's next move and its last one are read this far ahead and back. */
export const NEXT_MOVE = 0.7;
const LAST_MOVE = 0.5;
/** A gap in acceleration will have built up about this much more gap in velocity before it is over. */
const BUILD_UP = 0.3;
const HABIT_LIFE = 4;
const USUAL_LIFE = 10;
/** An acceleration this many times the usual is a knock or a boost, which does not go on. It counts half. */
const KNOCK = 4;
const SLOPE_STEP = 0.01;

const [sampled, earlier] = [motion(), motion()];
const [gap, coming, past] = [vec3(), vec3(), vec3()];
const frame = createFrame();
const variants = Array.from({ length: VARIANTS }, () => vec3());
const [latest, last, oldest, chordGap] = Array.from({ length: 4 }, () => new Float64Array(AXES));

/** As much of `a` as `b` has in the same direction. */
const overlap = (a: number, b: number): number => (a * b > 0 ? Math.sign(a) * Math.min(Math.abs(a), Math.abs(b)) : 0);

/** How an entity differs from a guide at its newest snapshot, on the guide's own axes. */
export class Gaps {
  /** By axis, then term. For a variant, its offset from the guide. */
  readonly sizes = new Float64Array(AXES * TERMS);
  /** How fast each variant's offset changes, by axis and then variant. */
  readonly variantSlopes = new Float64Array(AXES * VARIANTS);
  /** The guide's axes and speed at the snapshot, and the angle through which it turns in `NEXT_MOVE`. */
  readonly frame = createFrame();
  speed = 0;
  firstTurn = 0;
  private readonly usualAccelerations = new Float64Array(AXES * 2);
  private measured = 0;

  constructor(private readonly guide: Guide) {}

  /** The angle from the guide's direction at the snapshot to `direction`, positive towards the axis across. */
  turnTo(direction: Vec3): number {
    return Math.atan2(dot(direction, this.frame[ACROSS]), dot(direction, this.frame[ALONG]));
  }

  measure(present: Present): void {
    const { guide, sizes } = this;
    const { readings, chord, elapsed } = present;
    guide.sample(0, sampled);
    this.speed = alignFrame(this.frame, sampled.velocity, present.normal);
    subtract(gap, present.position, sampled.position);
    for (let axis = 0; axis < AXES; axis++) sizes[axis * TERMS + OFFSET] = dot(gap, this.frame[axis]);
    this.compare(present, readings[0], latest);
    this.compare(present, readings[1], last);
    this.compare(present, readings[2], oldest);
    if (chord.from < 0) this.compare(present, chord, chordGap);
    this.measureVariants(present.normal);
    guide.sample(-LAST_MOVE, sampled);
    copy(past, sampled.velocity);
    guide.sample(NEXT_MOVE, sampled);
    this.firstTurn = this.turnTo(copy(coming, sampled.velocity));

    const now = middleOf(readings[0]);
    const step = now - middleOf(readings[1]);
    const steps = now - middleOf(readings[2]);
    const share = Math.max(uptake(elapsed, USUAL_LIFE), 1 / ++this.measured);
    for (let axis = 0; axis < AXES; axis++) {
      const at = axis * TERMS;
      const direction = this.frame[axis];
      const acceleration = this.damp(2 * axis, step > 0 ? (latest[axis] - last[axis]) / step : 0, share);
      const trend = this.damp(2 * axis + 1, steps > 0 ? (latest[axis] - oldest[axis]) / steps : 0, share);
      // The latest reading can be a little old, and not all of the acceleration since will have lasted.
      const velocity = latest[axis] - 0.7 * now * acceleration;
      const building = velocity + BUILD_UP * trend;
      const lasting = axis === ALONG ? latest[axis] : sizes[at + OFFSET];
      sizes[at + VELOCITY] = velocity;
      sizes[at + ACCELERATION] = acceleration;
      sizes[at + TREND] = trend;
      sizes[at + CHORD] = chord.from < 0 ? chordGap[axis] - latest[axis] - (middleOf(chord) - now) * acceleration : 0;
      sizes[at + HABIT] = sizes[at + HABIT] + (lasting - sizes[at + HABIT]) * uptake(elapsed, HABIT_LIFE) || 0;
      sizes[at + EARLY] = overlap(building, axis === ALONG ? length(coming) - this.speed : dot(coming, direction));
      sizes[at + LATE] =
        axis === ALONG ? present.speed - dot(present.velocity, direction) : overlap(building, dot(past, direction));
    }
  }

  private damp(index: number, acceleration: number, share: number): number {
    const usual = this.usualAccelerations;
    usual[index] = usual[index] + (Math.abs(acceleration) - usual[index]) * share || 0;
    return acceleration / (1 + (acceleration / (KNOCK * usual[index]) || 0) ** 2);
  }

  /** Sets a reading beside the guide's velocity at the same place, which a faster guide passed more recently. */
  private compare({ speed, normal }: Present, { velocity, from, to }: Reading, out: Float64Array): void {
    const pace = clamp(speed / this.speed || 1, 0.3, 3);
    this.guide.sample(to * pace, sampled);
    if (from < to) {
      this.guide.sample(from * pace, earlier);
      rate(sampled.velocity, earlier.position, sampled.position, (to - from) * pace);
    }
    alignFrame(frame, sampled.velocity, normal);
    subtract(gap, velocity, sampled.velocity);
    for (let axis = 0; axis < AXES; axis++) out[axis] = dot(gap, frame[axis]);
  }

  private measureVariants(normal: Vec3): void {
    const { guide, sizes, variantSlopes } = this;
    for (let step = 0; step < 2; step++) {
      guide.sample(step * SLOPE_STEP, sampled);
      guide.vary(step * SLOPE_STEP, sampled, variants);
      alignFrame(frame, sampled.velocity, normal);
      for (let axis = 0; axis < AXES; axis++) {
        for (let variant = 0; variant < VARIANTS; variant++) {
          const at = axis * TERMS + FIRST_VARIANT + variant;
          const offset = dot(variants[variant], frame[axis]);
          if (step === 0) sizes[at] = offset;
          else variantSlopes[axis * VARIANTS + variant] = (offset - sizes[at]) / SLOPE_STEP;
        }
      }
    }
  }
}
