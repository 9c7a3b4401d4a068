import { motion } from '../../math/hermite.js';
import { clamp, spent, uptake } from '../../math/scalar.js';
import {
  addScaled,
  copy,
  cross,
  dot,
  length,
  normalize,
  rate,
  subtract,
  type Vec3,
  vec3,
  zero,
} from '../../math/vector.js';
import { Fit } from './fit.js';
import { type Guide, VARIANTS } from './guide.js';
import { middleOf, type Present, type Reading } from './present.js';

/** Along the guide, across it, and out of the plane. */
export const AXES = 3;
/** The gaps between an entity and its guide, each of which adds one term to a forecast. */
const [VELOCITY, ACCELERATION, SLOW_ACCELERATION, CHORD, POSITION, HABIT, EARLY, LATE] = [0, 1, 2, 3, 4, 5, 6, 7];
const GAPS = 8;
export const TERMS = GAPS + VARIANTS;

const DOUBTS = [0.4, 0.6, 0.5, 1, 0.3, 0.3, 0.4, 0.4, 0.3, 0.3, 0.3].map((x: number) => x * 1);
const ACCELERATION_LIFE = 0.5;
const HABIT_LIFE = 4;

const [sampled, earlier] = [motion(), motion()];
const [gap, coming, past] = [vec3(), vec3(), vec3()];
const overlap = (a: number, b: number): number => (a * b > 0 ? Math.sign(a) * Math.min(Math.abs(a), Math.abs(b)) : 0);
const variants = Array.from({ length: VARIANTS }, () => vec3());
const readingGaps = new Float64Array(4 * AXES);

/** The axes and terms of the latest forecast of any forecaster. */
export const frame = [vec3(), vec3(), vec3()];
export const terms = new Float32Array(AXES * TERMS);
export const sums = new Float64Array(AXES);

/**
 * Turns a guide into forecasts. The entity differs from its guide in position, velocity and acceleration; each gap
 * adds a term that fades in its own way, and the terms' weights are fitted to how earlier forecasts turned out.
 */
export class Forecaster {
  readonly fits: Fit[];
  private readonly gaps = new Float64Array(AXES * GAPS);
  /** Each variant's offset and its rate at the snapshot, by axis. */
  private readonly variantStarts = new Float64Array(AXES * VARIANTS * 2);
  private readonly normal = vec3();
  private speed = 0;

  constructor(readonly guide: Guide) {
    this.fits = guide.priors.map((priors) => new Fit(priors, DOUBTS));
  }

  /** Measures the gaps. Returns how well the guide fits. */
  prepare(present: Present): number {
    const { guide, gaps } = this;
    const fit = guide.prepare(present);
    if (fit === 0) {
      gaps.fill(0);
      return 0;
    }
    copy(this.normal, present.normal);
    const { readings, chord } = present;
    for (let i = 0; i < 3; i++) this.compare(readings[i], i);
    if (chord.from < 0) this.compare(chord, 3);
    if (guide.vary) this.measureVariants();
    guide.sample(0.7, sampled);
    copy(coming, sampled.velocity);
    guide.sample(-0.5, sampled);
    copy(past, sampled.velocity);
    guide.sample(0, sampled);
    this.speed = this.setFrame(sampled.velocity);
    subtract(gap, present.position, sampled.position);

    const [now, before, long] = readings.map(middleOf);
    for (let axis = 0; axis < AXES; axis++) {
      const at = axis * GAPS;
      const [latest, last, oldest, chordGap] = [0, 1, 2, 3].map((i) => readingGaps[i * AXES + axis]);
      gaps[at + ACCELERATION] = now > before ? (latest - last) / (now - before) : 0;
      gaps[at + SLOW_ACCELERATION] = now > long ? (latest - oldest) / (now - long) : 0;
      gaps[at + VELOCITY] = latest - now * gaps[at + ACCELERATION] * 0.7;
      gaps[at + CHORD] = chord.from < 0 ? chordGap - latest - (middleOf(chord) - now) * gaps[at + ACCELERATION] : 0;
      gaps[at + POSITION] = dot(gap, frame[axis]);
      const building = gaps[at + VELOCITY] + 0.3 * gaps[at + SLOW_ACCELERATION];
      gaps[at + EARLY] = overlap(building, axis === 0 ? length(coming) - this.speed : dot(coming, frame[axis]));
      gaps[at + LATE] = overlap(building, axis === 0 ? length(past) - this.speed : dot(past, frame[axis]));
      const lasting = axis === 0 ? latest : gaps[at + POSITION];
      gaps[at + HABIT] += (lasting - gaps[at + HABIT]) * uptake(present.elapsed, HABIT_LIFE);
    }
    return fit;
  }

  /** The position `t` seconds after the snapshot. It leaves its workings in `frame`, `terms` and `sums`. */
  forecast(t: number, out: Vec3): void {
    const { guide, gaps, variantStarts } = this;
    guide.sample(t, sampled);
    const speed = this.setFrame(sampled.velocity);
    guide.vary?.(t, sampled, variants);
    const lineLeft = Math.exp(-t / guide.lineLife);
    // A gap in speed is a share of the guide's speed, so the ground gained shrinks in a slow corner.
    const stretch = clamp(speed / this.speed, 0.3, 3) ** 0.5 || 0;
    for (let axis = 0; axis < AXES; axis++) {
      const life = axis === 0 ? guide.paceLife : axis === 1 ? guide.lineLife * 0.7 : Math.min(0.6, guide.lineLife);
      const k = axis === 0 ? stretch : lineLeft;
      const carried = spent(t, life);
      const gained = ACCELERATION_LIFE * (carried - spent(t, 1 / (1 / life + 1 / ACCELERATION_LIFE)));
      const [from, at] = [axis * GAPS, axis * TERMS];
      terms[at + VELOCITY] = gaps[from + VELOCITY] * carried * k;
      terms[at + ACCELERATION] = gaps[from + ACCELERATION] * gained * k;
      terms[at + SLOW_ACCELERATION] = gaps[from + SLOW_ACCELERATION] * gained * k;
      terms[at + CHORD] = gaps[from + CHORD] * spent(t, 0.3) * k;
      terms[at + POSITION] =
        axis === 0 ? this.speed * (t - spent(t, 0.5)) * 0.15 : gaps[from + POSITION] * (1 - lineLeft);
      terms[at + HABIT] = gaps[from + HABIT] * (axis === 0 ? (t - spent(t, Math.min(life, 2))) * k : 1 - lineLeft);
      const absorbed = (carried - spent(t, Math.min(life, 0.3))) * k;
      terms[at + EARLY] = gaps[from + EARLY] * absorbed;
      terms[at + LATE] = gaps[from + LATE] * absorbed;
      for (let v = 0; v < VARIANTS; v++) {
        const start = (axis * VARIANTS + v) * 2;
        const closed = variantStarts[start] * (axis === 0 ? 1 : lineLeft) + variantStarts[start + 1] * carried * k;
        terms[at + GAPS + v] = guide.vary ? dot(variants[v], frame[axis]) - closed : 0;
      }
      const { weights } = this.fits[axis];
      sums[axis] = 0;
      for (let i = 0; i < TERMS; i++) sums[axis] += weights[i] * terms[at + i];
    }

    // Ground gained or lost is time on the guide, so that it bends with the corner.
    const most = Math.abs(t);
    const shift = speed > 0 ? clamp(sums[0] / speed, -most, 2 * most) : 0;
    sums[0] = shift * speed;
    if (Math.abs(shift) > 0.02) {
      guide.sample(t + shift, sampled);
      this.setFrame(sampled.velocity);
    } else addScaled(sampled.position, sampled.position, frame[0], sums[0]);
    copy(out, sampled.position);
    for (let axis = 0; axis < AXES; axis++) {
      addScaled(out, out, frame[axis], gaps[axis * GAPS + POSITION] * lineLeft + (axis === 0 ? 0 : sums[axis]));
    }
  }

  /** Sets `frame` for a velocity, and returns the speed. */
  private setFrame(velocity: Vec3): number {
    const [along, across, out] = frame;
    const speed = normalize(along, velocity);
    if (normalize(across, cross(across, this.normal, along)) < 1e-6) {
      zero(across)[Math.abs(along.x) < 0.5 ? 'x' : 'y'] = 1;
      normalize(across, cross(across, across, along));
    }
    cross(out, along, across);
    return speed;
  }

  /** Sets a reading beside the guide's velocity over the same span. */
  private compare({ velocity, from, to }: Reading, slot: number): void {
    this.guide.sample(to, sampled);
    if (from < to) {
      this.guide.sample(from, earlier);
      rate(sampled.velocity, earlier.position, sampled.position, to - from);
    }
    this.setFrame(sampled.velocity);
    subtract(gap, velocity, sampled.velocity);
    for (let axis = 0; axis < AXES; axis++) readingGaps[slot * AXES + axis] = dot(gap, frame[axis]);
  }

  /** A variant must leave from where the entity is, as it moves: only what it adds after that counts. */
  private measureVariants(): void {
    const { guide, variantStarts } = this;
    const STEP = 0.01;
    for (let step = 0; step < 2; step++) {
      guide.sample(step * STEP, sampled);
      guide.vary?.(step * STEP, sampled, variants);
      this.setFrame(sampled.velocity);
      for (let i = 0; i < AXES * VARIANTS; i++) {
        const offset = dot(variants[i % VARIANTS], frame[Math.floor(i / VARIANTS)]);
        variantStarts[2 * i + step] = step === 0 ? offset : (offset - variantStarts[2 * i]) / STEP;
      }
    }
  }
}
