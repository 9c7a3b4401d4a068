import { BandedSystem } from '../math/banded.js';
import { addScaled, cross, dot, length, subtract, type Vec3, vec3 } from '../math/vector.js';

/** A line across the course. The point on it is `centre + side · offset`, with an offset from −1 to 1. */
export interface CrossSection {
  centre: Vec3;
  side: Vec3;
}

/** The edges repel the line, and that push shrinks geometrically over the rounds until the line can touch them. */
const ROUNDS = 60;
const FIRST_PUSH = 1e-3;
const LAST_PUSH = 1e-10;
/** A step covers at most this share of the way to an edge. */
const EDGE_SHARE = 0.9;
const HALVINGS = 12;
const NUDGE = 1e-6;

const before = vec3();
const after = vec3();
const turn = vec3();

/** Minimises ∫ curvature² ds by Gauss-Newton steps, with a logarithmic barrier at the edges. */
class Solver {
  readonly points: Vec3[];
  private offsets: Float64Array;
  private readonly system: BandedSystem;
  /** The sections at which the line can bend: all but the ends of an open one. */
  private readonly joints: number[];

  constructor(
    private readonly sections: readonly CrossSection[],
    closed: boolean,
    private readonly normal: Vec3,
    private readonly spacing: number,
  ) {
    this.points = sections.map(({ centre }) => ({ ...centre }));
    this.offsets = new Float64Array(sections.length);
    this.system = new BandedSystem(sections.length, 4);
    this.joints = closed ? [...sections.keys()] : [...sections.keys()].slice(1, -1);
  }

  improve(push: number): void {
    const from = this.offsets;
    const cost = this.cost(push);
    const step = this.newtonStep(push);
    let share = 1;
    for (const [i, move] of step.entries()) {
      share = Math.min(share, (EDGE_SHARE * (1 - Math.sign(move) * from[i])) / Math.abs(move));
    }
    for (let tries = 0; tries < HALVINGS; tries++, share /= 2) {
      this.moveTo(from.map((offset, i) => offset + share * step[i]));
      if (this.cost(push) <= cost) return;
    }
    this.moveTo(from);
  }

  private newtonStep(push: number): Float64Array {
    const { system, offsets } = this;
    const count = offsets.length;
    // Numbering the sections from both ends in turn keeps a loop's neighbours within the band, across its seam too.
    const rowOf = (i: number): number => (2 * i < count ? 2 * i : 2 * (count - i) - 1);
    const rows = new Float64Array(count);
    system.clear();
    for (const [i, offset] of offsets.entries()) {
      const room = 1 - offset ** 2;
      rows[rowOf(i)] = (-2 * push * offset) / room;
      system.add(rowOf(i), rowOf(i), (2 * push * (1 + offset ** 2)) / room ** 2);
    }
    for (const joint of this.joints) {
      const bend = this.bendAt(joint);
      const near = [(joint + count - 1) % count, joint, (joint + 1) % count];
      const slopes = near.map((i) => {
        this.place(i, offsets[i] + NUDGE);
        const nudged = this.bendAt(joint);
        this.place(i, offsets[i]);
        return (nudged - bend) / NUDGE;
      });
      for (let a = 0; a < 3; a++) {
        rows[rowOf(near[a])] -= slopes[a] * bend;
        for (let b = 0; b < 3; b++) system.add(rowOf(near[a]), rowOf(near[b]), slopes[a] * slopes[b]);
      }
    }
    system.solve(rows);
    return rows.map((_, i) => rows[rowOf(i)]);
  }

  private cost(push: number): number {
    const bending = this.joints.reduce((sum, joint) => sum + this.bendAt(joint) ** 2 / 2, 0);
    return this.offsets.reduce((sum, offset) => sum - push * Math.log(1 - offset ** 2), bending);
  }

  /** Its square is this joint's part of the integral, in units of the spacing. */
  private bendAt(joint: number): number {
    const { points } = this;
    subtract(before, points[joint], points[(joint + points.length - 1) % points.length]);
    subtract(after, points[(joint + 1) % points.length], points[joint]);
    const angle = Math.atan2(dot(cross(turn, before, after), this.normal), dot(before, after));
    return angle * Math.sqrt((2 * this.spacing) / (length(before) + length(after)));
  }

  private moveTo(offsets: Float64Array): void {
    this.offsets = offsets;
    for (let i = 0; i < offsets.length; i++) this.place(i, offsets[i]);
  }

  private place(i: number, offset: number): void {
    addScaled(this.points[i], this.sections[i].centre, this.sections[i].side, offset);
  }
}

/** The point on each section of the line that bends least about `normal`. The sections are about `spacing` apart. */
export function leastCurvature(
  sections: readonly CrossSection[],
  closed: boolean,
  normal: Vec3,
  spacing: number,
): Vec3[] {
  const solver = new Solver(sections, closed, normal, spacing);
  for (let round = 0; round < ROUNDS; round++) {
    solver.improve(FIRST_PUSH * (LAST_PUSH / FIRST_PUSH) ** (round / (ROUNDS - 1)));
  }
  return solver.points;
}
