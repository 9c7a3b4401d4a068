import type svgpath from 'svgpath';
import { sum } from '../../../maths.js';
import { faultIn, type Source } from '../../source.js';
import type { Line, Point } from '../line.js';

/** A curve gets a point for each of these radians that it turns, which keeps its length to about 0.02%. */
const TURN_PER_POINT = 0.05;
/** `createCourse` takes no more. */
const MOST_POINTS = 1_000_000;

/** The control points of a Bézier curve of any degree. A straight line has two. */
type Curve = Point[];

interface Subpath {
  start: Point;
  curves: Curve[];
  closed?: boolean;
}

function pointsNeeded(curve: Curve): number {
  const legs = curve.slice(1).map(({ x, y }, i) => [x - curve[i].x, y - curve[i].y]);
  const bearings = legs.filter(([x, y]) => x !== 0 || y !== 0).map(([x, y]) => Math.atan2(y, x));
  const turn = bearings.slice(1).reduce((total, bearing, i) => total + Math.acos(Math.cos(bearing - bearings[i])), 0);
  return Math.max(1, Math.ceil(turn / TURN_PER_POINT) || 1);
}

function pointOn(curve: Curve, u: number): Point {
  if (curve.length === 1) return curve[0];
  const mix = (axis: 'x' | 'y', i: number): number => curve[i][axis] * (1 - u) + curve[i + 1][axis] * u;
  return pointOn(
    curve.slice(1).map((_, i) => ({ x: mix('x', i), y: mix('y', i), z: 0 })),
    u,
  );
}

function subpathsOf(path: ReturnType<typeof svgpath>): Subpath[] {
  const subpaths: Subpath[] = [];
  path.iterate(([command, ...values], _, x, y) => {
    if (command === 'Z' || command === 'z') {
      subpaths[subpaths.length - 1].closed = true;
      return;
    }
    const numbers = values as number[];
    if (command === 'H') numbers.push(y);
    if (command === 'V') numbers.unshift(x);
    const given = numbers.flatMap((value, i) => (i % 2 ? [] : { x: value, y: numbers[i + 1], z: 0 }));
    const from = { x, y, z: 0 };
    if (command === 'M') subpaths.push({ start: given[0], curves: [] });
    else {
      if (subpaths[subpaths.length - 1].closed) subpaths.push({ start: from, curves: [] });
      subpaths[subpaths.length - 1].curves.push([from, ...given]);
    }
  });
  return subpaths;
}

/** A line for each subpath of a path that has only absolute commands, and neither arcs nor shorthand. */
export function linesOf(source: Source, path: ReturnType<typeof svgpath>): Omit<Line, 'names'>[] {
  return subpathsOf(path).map(({ start, curves, closed }) => {
    const counts = curves.map(pointsNeeded);
    const points = [start, ...curves.flatMap((curve, i) => curve.slice(counts[i] > 1 ? 1 : -1))];
    function flatten(): Point[] {
      const total = 1 + sum(counts);
      if (total > MOST_POINTS) {
        const cause = `its ${curves.length} curves need ${total} points, over the limit of ${MOST_POINTS} for a course`;
        throw faultIn(source, `${cause}. Simplify the path`);
      }
      const along = (curve: Curve, i: number): Point[] =>
        Array.from({ length: counts[i] }, (_, k) => pointOn(curve, (k + 1) / counts[i]));
      return [start, ...curves.flatMap(along)];
    }
    return { points, closed, flatten };
  });
}
