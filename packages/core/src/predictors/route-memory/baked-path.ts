import { hermite, POSITION, ROW, VELOCITY } from '../../math/hermite.js';
import { load, rate, store, type Vec3, vec3 } from '../../math/vector.js';
import type { Motion } from '../predictor.js';

const [knot, other] = [vec3(), vec3()];

/** A Catmull-Rom spline through a costly function of time. Knots are worked out when first needed, a few at a time. */
export class BakedPath {
  private start = 0;
  private step = 100;
  /** The segment held in `rows`, or NaN. */
  private segment = Number.NaN;
  private readonly rows = new Float64Array(2 * ROW);
  /** The last four knots, by their number modulo 4: that number, and the position. */
  private readonly knots = new Float64Array(4 * 4);

  constructor(private readonly positionAt: (seconds: number, out: Vec3) => void) {}

  /** Starts afresh, with knots every `step` ms from the time `start`. */
  reset(start: number, step: number): void {
    this.start = start;
    this.step = step;
    this.segment = Number.NaN;
    this.knots.fill(Number.NaN);
  }

  sample(time: number, out: Motion): void {
    const elapsed = time - this.start;
    const segment = Math.floor(elapsed / this.step);
    if (segment !== this.segment) this.bake(segment);
    hermite(out, this.rows, 0, ROW, elapsed);
  }

  private bake(segment: number): void {
    const { rows, step } = this;
    this.segment = segment;
    for (let end = 0; end < 2; end++) {
      const index = segment + end;
      rows[end * ROW] = index * step;
      store(
        rows,
        end * ROW + VELOCITY,
        rate(knot, this.knot(index - 1, other), this.knot(index + 1, knot), step / 500),
      );
      store(rows, end * ROW + POSITION, this.knot(index, knot));
    }
  }

  private knot(index: number, out: Vec3): Vec3 {
    const at = (index & 3) * 4;
    if (this.knots[at] === index) return load(out, this.knots, at + 1);
    this.positionAt((index * this.step) / 1000, out);
    this.knots[at] = index;
    store(this.knots, at + 1, out);
    return out;
  }
}
