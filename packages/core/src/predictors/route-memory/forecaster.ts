import { motion } from '../../math/hermite.js';
import { clamp, spent } from '../../math/scalar.js';
import { addScaled, copy, dot, type Vec3, vec3 } from '../../math/vector.js';
import { Fit } from './fit.js';
import { alignFrame, createFrame } from './frame.js';
import { Gaps, NEXT_MOVE } from './gaps.js';
import type { Guide } from './guide.js';
import type { Present } from './present.js';
import {
  ACCELERATION,
  ACROSS,
  ALONG,
  AXES,
  CHORD,
  EARLY,
  FIRST_VARIANT,
  HABIT,
  INSIDE,
  LATE,
  OFFSET,
  TERMS,
  TREND,
  VARIANTS,
  VELOCITY,
} from './terms.js';

/** All in seconds: how long a gap lasts in acceleration, in climb, and before it shows whether it is a passing one. */
const ACCELERATION_LIFE = 0.5;
const CLIMB_LIFE = 0.6;
const BRIEF = 0.3;
/** The share of the speed that a weight of 1 on the steady term stands for. */
const STEADY_SHARE = 0.15;
/** A shift along the guide of fewer seconds than this is as good as straight. */
const STRAIGHT_SHIFT = 0.02;

const sampled = motion();
const variants = Array.from({ length: VARIANTS }, () => vec3());

/** The workings of the latest forecast, by any forecaster: its axes, its terms, and their weighted sum on each axis. */
export const frame = createFrame();
export const terms = new Float32Array(AXES * TERMS);
export const sums = new Float64Array(AXES);

/** Turns a guide into forecasts: each gap adds a term that fades in its own way, with a weight fitted to the entity. */
export class Forecaster {
  readonly fits: Fit[];
  private readonly gaps: Gaps;
  private fitted = 1;
  private readonly normal = vec3();

  constructor(private readonly guide: Guide) {
    this.gaps = new Gaps(guide);
    this.fits = guide.priors.map((priors) => new Fit(priors, guide));
  }

  /** Lines the guide up with the newest snapshot, and returns how well it fits. */
  prepare(present: Present): number {
    const fit = this.guide.prepare(present);
    copy(this.normal, present.normal);
    if (fit > 0) this.gaps.measure(present);
    else this.gaps.sizes.fill(0);
    return fit || 0;
  }

  /** The position `t` seconds after the snapshot, with the weights that far from their priors to their fitted values. */
  forecast(t: number, fitted: number, out: Vec3): void {
    this.fitted = fitted;
    const { guide, gaps } = this;
    guide.sample(t, sampled);
    guide.vary(t, sampled, variants);
    const speed = alignFrame(frame, sampled.velocity, this.normal);
    const lineLeft = Math.exp(-t / guide.lineLife);
    this.sumSideways(2, t, Math.min(CLIMB_LIFE, guide.lineLife), lineLeft);
    this.sumSideways(ACROSS, t, 0.7 * guide.lineLife, lineLeft);
    // A gap in speed is a share of the guide's speed, so the ground gained shrinks in a slow corner.
    this.sumAlong(t, clamp(speed / gaps.speed, 0.3, 1.15) || 0);

    // Ground gained or lost is time on the guide, so that it bends with the corner.
    const shift = speed > 0 ? clamp(sums[ALONG] / speed, -Math.abs(t), 2 * Math.abs(t)) : 0;
    sums[ALONG] = shift * speed;
    if (Math.abs(shift) > STRAIGHT_SHIFT) {
      guide.sample(t + shift, sampled);
      alignFrame(frame, sampled.velocity, this.normal);
      copy(out, sampled.position);
    } else addScaled(out, sampled.position, frame[ALONG], sums[ALONG]);
    for (let axis = 0; axis < AXES; axis++) {
      addScaled(
        out,
        out,
        frame[axis],
        gaps.sizes[axis * TERMS + OFFSET] * lineLeft + (axis === ALONG ? 0 : sums[axis]),
      );
    }
  }

  private sumSideways(axis: number, t: number, life: number, lineLeft: number): void {
    const { sizes } = this.gaps;
    const at = axis * TERMS;
    terms[at + OFFSET] = sizes[at + OFFSET] * (1 - lineLeft);
    terms[at + HABIT] = sizes[at + HABIT] * (1 - lineLeft);
    this.sum(axis, t, life, lineLeft, lineLeft);
  }

  private sumAlong(t: number, stretch: number): void {
    const { gaps, guide } = this;
    terms[OFFSET] = STEADY_SHARE * gaps.speed * (t - spent(t, ACCELERATION_LIFE));
    terms[HABIT] = gaps.sizes[HABIT] * (t - spent(t, Math.min(guide.paceLife, 2))) * stretch;

    // The sideways offset times the angle turned, in two stretches: the first offset fades as the forecast one builds.
    const middle = Math.min(t, NEXT_MOVE);
    const turn = gaps.turnTo(frame[ALONG]);
    const first = t > middle ? gaps.firstTurn : turn;
    const fade = -0.5 / guide.lineLife;
    const fading = first * Math.exp(middle * fade) + (turn - first) * Math.exp((middle + t) * fade);
    terms[INSIDE] = gaps.sizes[ACROSS * TERMS + OFFSET] * fading + sums[ACROSS] * (0.4 * first + 0.7 * (turn - first));
    this.sum(ALONG, t, guide.paceLife, stretch, 1);
  }

  /** Adds the terms that every axis has. A gap in velocity lasts for `life`, and what it builds up counts `k` times. */
  private sum(axis: number, t: number, life: number, k: number, offsetLeft: number): void {
    const { sizes, variantSlopes } = this.gaps;
    const at = axis * TERMS;
    const carried = k * spent(t, life);
    const gained = ACCELERATION_LIFE * (carried - k * spent(t, 1 / (1 / life + 1 / ACCELERATION_LIFE)));
    const brief = k * spent(t, BRIEF);
    terms[at + VELOCITY] = sizes[at + VELOCITY] * carried;
    terms[at + ACCELERATION] = sizes[at + ACCELERATION] * gained;
    terms[at + TREND] = sizes[at + TREND] * gained;
    terms[at + CHORD] = sizes[at + CHORD] * brief;
    terms[at + EARLY] = sizes[at + EARLY] * (carried - brief);
    terms[at + LATE] = sizes[at + LATE] * (carried - brief);
    for (let variant = 0; variant < VARIANTS; variant++) {
      // A variant too must leave from where the entity is, as it moves: only what it adds after that counts.
      const term = at + FIRST_VARIANT + variant;
      const start = sizes[term] * offsetLeft + variantSlopes[axis * VARIANTS + variant] * carried;
      terms[term] = dot(variants[variant], frame[axis]) - start;
    }
    const { weights } = this.fits[axis];
    const priors = this.guide.priors[axis];
    sums[axis] = 0;
    for (let term = 0; term < TERMS; term++) {
      sums[axis] += (priors[term] + (weights[term] - priors[term]) * this.fitted) * terms[at + term];
    }
  }
}
