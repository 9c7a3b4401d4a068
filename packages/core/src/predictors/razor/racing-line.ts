import { createCourse } from '../../course/course.js';
import { traceIdealLine } from '../../course/ideal-line.js';
import { Polyline } from '../../course/polyline.js';
import type { Motion } from '../../math/motion.js';
import { centred } from '../../math/scalar.js';
import { addScaled, lerp, subtract, type Vec3, vec3, zero } from '../../math/vector.js';
import type { Course, Projection } from '../../types/course.js';

const from = vec3();
const to = vec3();
const nearby: Projection = { distance: 0, point: vec3(), gap: 0 };
const anywhere: Projection = { distance: 0, point: vec3(), gap: 0 };
/** A stretch elsewhere is believed only if it is this many times nearer than the expected one. */
const HOP_FACTOR = 4;

/** A line to drive along, and beside each of its points the centre line's, towards which a car's own line leans. */
export class RacingLine {
  /** How far the last position projected was from the line. */
  gap = 0;
  /** The mean length of a segment. */
  readonly step: number;
  private readonly line: Polyline;
  private readonly centre: readonly Vec3[];

  constructor(
    readonly course: Course,
    centre: readonly Vec3[] = course.points,
  ) {
    const corners = (points: readonly Vec3[]): readonly Vec3[] => (course.closed ? [...points, points[0]] : points);
    this.line = new Polyline(corners(course.points), course.closed);
    this.centre = corners(centre);
    this.step = this.line.length / this.line.segments;
  }

  /** The arc length of a position. On a loop it is unwrapped, to lie within half a lap of `expected`. */
  project({ position, velocity }: Motion, expected: number | undefined, tolerance: number): number {
    const { course } = this;
    let found = course.project(position, { near: expected, direction: velocity }, nearby);
    if (expected !== undefined && found.gap > tolerance) {
      course.project(position, { direction: velocity }, anywhere);
      if (anywhere.gap * HOP_FACTOR < found.gap) found = anywhere;
    }
    this.gap = found.gap;
    if (expected === undefined || !course.closed) return found.distance;
    return expected + centred(found.distance - expected, course.length);
  }

  /** The motion at arc length `s` and a speed, on the line that lies the share `lean` of the way to the centre. */
  place(out: Motion, s: number, speed: number, lean: number): void {
    const { line, centre } = this;
    const contained = line.contain(s);
    const i = line.segmentAt(contained);
    const span = line.span(i) || 1;
    lerp(from, line.corners[i], centre[i], lean);
    subtract(to, lerp(to, line.corners[i + 1], centre[i + 1], lean), from);
    addScaled(out.position, from, to, (contained - line.starts[i]) / span);
    addScaled(out.velocity, zero(out.velocity), to, line.closed || contained === s ? speed / span : 0);
  }

  /** The direction of the line at `s`, of any length: a chord, so that it turns without steps. */
  direction(out: Vec3, s: number): Vec3 {
    const middle = this.line.contain(s);
    const reach = Math.min(this.step, this.line.length / 8);
    return subtract(out, this.course.pointAt(middle + reach, to), this.course.pointAt(middle - reach, from));
  }
}

/** Deriving a line takes many frames, so all cars and all predictors share it for as long as the course lives. */
const idealLines = /* @__PURE__ */ new WeakMap<Course, RacingLine>();
const plainLines = /* @__PURE__ */ new WeakMap<Course, RacingLine>();

function deriveIdeal(course: Course): RacingLine {
  const { ideal, centre } = traceIdealLine(course, {});
  const line = createCourse(ideal, { closed: course.closed });
  return new RacingLine(line, line.points.length === centre.length ? centre : undefined);
}

/** The ideal line if that is wanted and the course has widths, and else the course's own line. */
export function racingLineOf(course: Course, wantsIdeal: boolean): RacingLine {
  const isIdeal = wantsIdeal && course.widthAt(0) !== undefined;
  const known = isIdeal ? idealLines : plainLines;
  const line = known.get(course) ?? (isIdeal ? deriveIdeal(course) : new RacingLine(course));
  known.set(course, line);
  return line;
}
