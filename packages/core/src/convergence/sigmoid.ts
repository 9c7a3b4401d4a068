import { A_BOOLEAN, A_POSITIVE_NUMBER, checkOptions, isNumber } from '../check.js';
import { hermite, ROW } from '../math/hermite.js';
import type { Motion, Trajectory } from '../math/motion.js';
import { motion } from '../math/motion.js';
import { clamp } from '../math/scalar.js';
import { addScaled, copy, dot, length, lerp, scale, subtract, vec3 } from '../math/vector.js';
import type { Blend, Convergence, Correction } from '../types/convergence.js';
import { storeRow } from './motion-table.js';

/** The options of `sigmoid`. */
export interface SigmoidOptions {
  /** The paper's a. Too low, and the blend starts and ends with a kink; too high, and it swerves midway. Default: 5. */
  steepness?: number;
  /**
   * The paper's b: the share of the blend, from 0 to 1, at which both models weigh the same. Too low, and the blend
   * starts with a swerve; too high, and the entity stays wrong for longer. Default: 0.5.
   */
  midpoint?: number;
  /**
   * How long a blend lasts, in ms. Too low, and paths are jagged; too high, and they lose their detail.
   * Default: 2,133, which is the paper's rate of 0.015 per 32 ms.
   */
  duration?: number;
  /**
   * Makes the rate follow speed: a blend lasts for this much travel, in the game's unit, or for `duration` if that is
   * shorter. Too low, and fast entities twitch. Default: none, so the rate is fixed.
   */
  distance?: number;
  /** Whether the weight is stretched to run from 0 to 1. The paper's does not, and jumps at each end. Default: true. */
  normalize?: boolean;
  /**
   * Whether the new model sets off from the point of its path nearest to what is drawn, as in the paper, and makes up
   * the time during the blend. Default: false, so it is on time throughout.
   */
  fromProjection?: boolean;
}

const PAPER_DURATION_MS = 32 / 0.015;
/** The old model is kept as this many cubic pieces, however many blends were running in it. */
const PIECES = 16;
const PROJECTION_STEPS = 3;

const old = motion();
/** Apart from `old`, which `apply` uses while a knot is being drawn. */
const knot = motion();
const target = motion();
const gap = vec3();

class SigmoidBlend implements Blend {
  private time = 0;
  private duration = 0;
  /** How far ahead of its time the new model starts, in ms. */
  private shift = 0;
  private to: Trajectory | undefined;
  private oldModel = new Float64Array((PIECES + 1) * ROW);
  /** Filled by `depart`, while the running blend still reads `oldModel`. */
  private captured = new Float64Array((PIECES + 1) * ROW).fill(Number.NaN);
  private readonly floor: number;
  private readonly range: number;

  constructor(private readonly settings: Required<SigmoidOptions>) {
    this.floor = settings.normalize ? this.curve(0) : 0;
    this.range = settings.normalize ? this.curve(1) - this.floor : 1;
  }

  depart(time: number, drawn: Trajectory): void {
    drawn.sample(time, knot);
    const piece = this.durationAt(knot) / PIECES;
    for (let i = 0; i <= PIECES; i++) {
      drawn.sample(time + i * piece, knot);
      storeRow(this.captured, i * ROW, time + i * piece, knot);
    }
  }

  start({ time, from, to }: Correction): void {
    // A blend that has just been chosen had no call of `depart`, and knows only the present motion.
    if (this.captured[0] !== time) this.depart(time, coastingFrom(time, from));
    const spare = this.oldModel;
    this.oldModel = this.captured;
    this.captured = spare;
    spare[0] = Number.NaN;
    to.sample(time, target);
    this.time = time;
    this.duration = Math.min(this.durationAt(from), this.durationAt(target));
    this.to = to;
    this.shift = this.settings.fromProjection ? this.project(from, to) : 0;
  }

  apply(time: number, out: Motion): void {
    const { oldModel, duration, shift } = this;
    const x = (time - this.time) / duration;
    if (!(x < 1)) return;
    if (shift !== 0) {
      this.to?.sample(time + shift * (1 - x), out);
      scale(out.velocity, out.velocity, 1 - shift / duration);
    }
    const piece = Math.floor((PIECES * (time - this.time)) / (oldModel[PIECES * ROW] - this.time));
    const row = Math.min(piece, PIECES - 1) * ROW;
    hermite(old, oldModel, row, row + ROW, time);
    const raw = this.curve(x);
    const weight = (raw - this.floor) / this.range;
    const weightRate = (1000 * this.settings.steepness * raw * (1 - raw)) / (this.range * duration);
    subtract(gap, out.position, old.position);
    addScaled(out.position, old.position, gap, weight);
    addScaled(out.velocity, lerp(out.velocity, old.velocity, out.velocity, weight), gap, weightRate);
  }

  private curve(x: number): number {
    return 1 / (1 + Math.exp(-this.settings.steepness * (x - this.settings.midpoint)));
  }

  private durationAt({ velocity }: Motion): number {
    return Math.min(this.settings.duration, (1000 * this.settings.distance) / length(velocity));
  }

  /** The shift in time that brings the new trajectory nearest to `from`: never so much that it must run backwards. */
  private project(from: Motion, to: Trajectory): number {
    let shift = 0;
    for (let i = 0; i < PROJECTION_STEPS; i++) {
      to.sample(this.time + shift, target);
      const ahead = dot(subtract(gap, from.position, target.position), target.velocity);
      const step = (1000 * ahead) / dot(target.velocity, target.velocity) || 0;
      shift = clamp(shift + step, -this.duration, this.duration);
    }
    return shift;
  }
}

const coastingFrom = (start: number, from: Motion): Trajectory => ({
  sample(time: number, out: Motion): void {
    addScaled(out.position, from.position, from.velocity, (time - start) / 1000);
    copy(out.velocity, from.velocity);
  },
});

/**
 * The weighted convergence of Delaney, McLoone and Ward: the old model runs on, while a sigmoid hands over to the new.
 *
 * @example
 * const remotes = createRemotes({ convergence: sigmoid({ duration: 400 }) });
 */
export function sigmoid(options: SigmoidOptions = {}): Convergence {
  checkOptions('sigmoid', options, {
    steepness: [(value) => isNumber(value) && value >= 0.01, 'a number, 0.01 or more'],
    midpoint: [(value) => isNumber(value) && value >= 0 && value <= 1, 'a number from 0 to 1'],
    duration: A_POSITIVE_NUMBER,
    distance: A_POSITIVE_NUMBER,
    normalize: A_BOOLEAN,
    fromProjection: A_BOOLEAN,
  });
  const { steepness = 5, midpoint = 0.5, duration = PAPER_DURATION_MS, distance = Infinity } = options;
  const { normalize = true, fromProjection = false } = options;
  const settings = { steepness, midpoint, duration, distance, normalize, fromProjection };
  return { name: 'sigmoid', createBlend: (): Blend => new SigmoidBlend(settings) };
}
