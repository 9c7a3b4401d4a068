// The parabola through one forecast lasts until the next snapshot is a little overdue. Other times are seldom asked for,
// so their pieces are made only then. Each joins two forecasts, so the answer never depends on what was asked before.
// cubic.ts is one piece.
import type { Motion } from '../../../math/motion.js';
import { motion } from '../../../math/motion.js';
import { clamp } from '../../../math/scalar.js';
import { copy, dot, rate, type Vec3 } from '../../../math/vector.js';
import { Cubic } from './cubic.js';

/** In ms. Forecasts from old data disagree more, and a short piece between two of them would be a jolt. */
const [PIECE, LONGEST_PIECE] = [250, 1000];
const PIECES_PER_LEAD = 6;
/** How far past its snapshot a trajectory ends, in ms. */
export const LONGEST = 3_600_000;

/** Gives the positions `lead` seconds after the snapshot, and `step` seconds before and after that. */
export type Forecaster = (lead: number, step: number) => Vec3[];

const [from, to] = [motion(), motion()];

export class LazyTrajectory {
  readonly first = new Cubic();
  #other: Cubic | undefined;
  /** The snapshot's time, and the height of the floor. */
  #time = 0;
  #floor = 0;

  /** `start` is the motion at the snapshot. It and `up` are rewritten in place. */
  constructor(
    readonly start: Motion,
    readonly up: Vec3,
    readonly forecaster: Forecaster,
  ) {}

  /** Begins again at a snapshot, with a forecast for `lead` seconds after it. */
  restart(time: number, floor: number, positions: Vec3[], lead: number, step: number): void {
    this.#time = time;
    this.#floor = floor;
    this.first.passThrough(time + 1000 * (lead - step), time + 1000 * (lead + step), positions);
    this.first.setFloor(floor, this.up);
    this.#other?.clear();
  }

  /** For a time that `first` does not hold. */
  sampleOther(time: number, out: Motion): void {
    const start = this.#time;
    const held = clamp(time, start, start + LONGEST);
    this.#other ??= new Cubic();
    if (this.first.sample(held, out) || this.#other.sample(held, out)) return;
    const isAfter = held > this.first.end;
    const origin = isAfter ? this.first.end : start;
    const length = isAfter
      ? clamp((this.first.end - start) / PIECES_PER_LEAD, PIECE, LONGEST_PIECE)
      : (this.first.begin - start) / Math.ceil((this.first.begin - start) / PIECE);
    const begin = origin + length * Math.floor((held - origin) / length);
    const [first, last] = [this.#motionAt(begin, from), this.#motionAt(begin + length, to)];
    this.#other.join(begin, begin + length, first, last);
    // Further on, a route may go down past the floor.
    this.#other.setFloor(Math.min(this.#floor, dot(first.position, this.up), dot(last.position, this.up)), this.up);
    this.#other.sample(clamp(held, begin, begin + length), out);
  }

  #motionAt(time: number, out: Motion): Motion {
    const joint = clamp(time, this.first.begin, this.first.end);
    const lead = (time - this.#time) / 1000;
    if (lead === 0) return this.start;
    if (Math.abs(joint - time) < 0.01) this.first.sample(joint, out);
    else {
      const step = Math.min(lead, PIECE / 1000);
      const [before, middle, after] = this.forecaster(lead, step);
      copy(out.position, middle);
      rate(out.velocity, before, after, 2 * step);
    }
    return out;
  }
}
