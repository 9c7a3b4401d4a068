import { bearing, beside, gapBetween, type Placement, type Point, wrapAngle } from '../math.js';

/** Where two straights would meet, and the radius of the bend that joins them, in metres. */
export type Corner = readonly [x: number, z: number, radius: number];

function advance({ x, z, heading }: Placement, distance: number): Placement {
  return { x: x + distance * Math.sin(heading), z: z + distance * Math.cos(heading), heading };
}

/** A dense closed line of straights and arcs. It starts midway along the straight from the last corner to the first. */
export function traceOutline(corners: readonly Corner[]): Point[] {
  const apexes = corners.map(([x, z]) => ({ x, z }));
  const bends = apexes.map((apex, i) => {
    const heading = bearing(apexes[(i + apexes.length - 1) % apexes.length], apex);
    const turn = wrapAngle(bearing(apex, apexes[(i + 1) % apexes.length]) - heading);
    const radius = corners[i][2];
    const reach = radius * Math.tan(Math.abs(turn) / 2);
    return { entry: advance({ ...apex, heading }, -reach), turn, radius, reach };
  });

  const points: Point[] = [];
  for (const [i, { entry, turn, radius, reach }] of bends.entries()) {
    const next = (i + 1) % bends.length;
    if (reach + bends[next].reach > gapBetween(apexes[i], apexes[next])) {
      throw new RangeError(`Corners ${i} and ${next} overlap: give one a smaller radius`);
    }
    const inward = Math.sign(turn) * radius;
    const centre = beside(entry, inward);
    const steps = Math.ceil(Math.abs(turn) * radius * 4);
    for (let step = 0; step <= steps; step++) {
      points.push(beside({ ...centre, heading: entry.heading + (turn * step) / steps }, -inward));
    }
  }
  const last = points[points.length - 1];
  return [{ x: (last.x + points[0].x) / 2, z: (last.z + points[0].z) / 2 }, ...points];
}
