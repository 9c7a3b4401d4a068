import { motion } from '../../math/motion.js';
import { modulo, smoothstep } from '../../math/scalar.js';
import { addScaled, copy, distance, lerp, subtract, type Vec3, vec3 } from '../../math/vector.js';
import { type Knot, Path } from './path.js';

/** A member's time over the same ground is within this factor of the reference's. */
const PACE_SPREAD = 1.06;
/** An open member's weight fades in and out over this long, so that its ends leave no step in the mean. */
const TAPER_MS = 1500;

const here = motion();
const point = vec3();

/** Paths that keep near the first of them, the reference, at about its pace, and their mean. */
export class Cluster {
  /** The ms of travel that it stands for. */
  support: number;
  private readonly sums: { weight: number; offset: Vec3; slowness: number }[];

  constructor(private readonly reference: Path) {
    this.support = reference.duration;
    this.sums = reference.knots.map(() => ({ weight: 1, offset: vec3(), slowness: 1 }));
  }

  /** Takes the path in if it fits, and returns whether it did. */
  tryAdd(path: Path, tolerance: number): boolean {
    for (const start of this.reference.passes(path.sample(0, motion()), tolerance)) {
      const times = this.align(path, start, tolerance);
      if (!times) continue;
      this.add(path, times);
      return true;
    }
    return false;
  }

  mean(): Path {
    const { reference, sums } = this;
    const slowness = (i: number): number => sums[i].slowness / sums[i].weight;
    if (reference.closed) sums[sums.length - 1] = sums[0];
    let time = 0;
    const knots = reference.knots.map((knot, i): Knot => {
      if (i > 0) time += ((knot.time - reference.knots[i - 1].time) * (slowness(i - 1) + slowness(i))) / 2;
      return { ...addScaled(vec3(), knot, sums[i].offset, 1 / sums[i].weight), time };
    });
    if (reference.closed) copy(knots[knots.length - 1], knots[0]);
    return new Path(knots, reference.closed);
  }

  /** The reference's time at each knot of a path, or undefined if the path strays or keeps another pace. */
  private align({ knots, duration }: Path, start: number, tolerance: number): number[] | undefined {
    const times = [this.reference.project(knots[0], start)];
    for (let i = 1; i < knots.length; i++) {
      const time = this.reference.project(knots[i], times[i - 1] + knots[i].time - knots[i - 1].time);
      if (distance(this.reference.sample(time, here).position, knots[i]) > tolerance) return undefined;
      times.push(Math.max(time, times[i - 1]));
    }
    const pace = (times[times.length - 1] - times[0]) / duration;
    return pace < PACE_SPREAD && pace > 1 / PACE_SPREAD ? times : undefined;
  }

  private add({ knots, closed, duration }: Path, times: number[]): void {
    const { reference } = this;
    const steps = reference.knots.length - 1;
    const stepMs = reference.duration / steps;
    this.support += duration;
    for (let i = 1; i < knots.length; i++) {
      const span = times[i] - times[i - 1];
      const taper = smoothstep(Math.min(knots[i].time, duration - knots[i - 1].time) / TAPER_MS);
      const weight = closed ? 1 : taper;
      for (let k = Math.ceil(times[i - 1] / stepMs); k * stepMs < times[i]; k++) {
        const at = reference.closed ? modulo(k, steps) : k;
        const sum = this.sums[at];
        if (!sum) continue;
        lerp(point, knots[i - 1], knots[i], (k * stepMs - times[i - 1]) / span);
        addScaled(sum.offset, sum.offset, subtract(point, point, reference.knots[at]), weight);
        sum.slowness += weight * Math.min((knots[i].time - knots[i - 1].time) / span, 4);
        sum.weight += weight;
      }
    }
  }
}
