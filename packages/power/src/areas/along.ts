import { checkOptions, demand } from '@ghostline/core/internal/check';
import { distanceBetween, type Point, type Segment } from '../geometry.js';
import { A_BOOLEAN, A_POSITIVE_NUMBER } from '../rules.js';
import { type AreaLayout, isPoint } from './layout.js';

/**
 * Makes an area of each stretch between two points of a walled track's centre line. `width` is from wall to wall. Where
 * the line crosses itself, the roads are taken to be hidden from each other, as by a bridge.
 *
 * @example
 * const line = course.points.map(({ x, z }) => ({ x, y: z }));
 * const map = createAreaMap(areasAlong(line, { width: 20, closed: true }));
 */
export function areasAlong(line: readonly Point[], options: { width: number; closed?: boolean }): AreaLayout {
  checkOptions('areasAlong', options, { width: A_POSITIVE_NUMBER, closed: A_BOOLEAN });
  const { width, closed = false } = options;
  demand(width !== undefined, 'the option "width" of areasAlong', 'a number above 0', width);
  demand(Array.isArray(line) && line.length >= 3 && line.every(isPoint), 'the line', 'three or more { x, y }', line);
  const count = line.length;
  const at = (i: number): Point => line[closed ? (i + count) % count : Math.max(0, Math.min(count - 1, i))];
  const gates = line.map(({ x, y }, i): Segment => {
    const [before, after] = [at(i - 1), at(i + 1)];
    const scale = width / 2 / distanceBetween(before, after);
    const [dx, dy] = [(before.y - after.y) * scale, (after.x - before.x) * scale];
    return [
      { x: x + dx, y: y + dy },
      { x: x - dx, y: y - dy },
    ];
  });
  const areas = gates.slice(0, closed ? count : -1).map(([left, right], i) => {
    const [nextLeft, nextRight] = gates[(i + 1) % count];
    return { corners: [left, right, nextRight, nextLeft] };
  });
  const portals = areas.slice(0, closed ? count : -1).map((_, i) => {
    const next = (i + 1) % count;
    return { between: [i, next] as const, ends: gates[next] };
  });
  return { areas, portals };
}
