import { distanceBetween, type Point, type Segment } from '../geometry.js';
import type { Cell } from './layout.js';

/**
 * A set of sight lines. In the frame of the first portal, which spans 0 to 1 across, a line is
 * `across = x + y × ahead`. Each later portal keeps two half-planes of (x, y), so the set stays a convex polygon.
 */
type Beam = Point[];

const STEEPEST = 1e6;
/** Lines that only graze a corner are left out: on a grid, they would double the search at every cell. */
const GRAZE = 1e-8;

function clip(beam: Beam, room: (line: Point) => number): Beam {
  const kept: Beam = [];
  let before = beam[beam.length - 1];
  for (const line of beam) {
    const from = room(before) - GRAZE;
    const to = room(line) - GRAZE;
    if (from > 0 !== to > 0) {
      const share = from / (from - to);
      kept.push({ x: before.x + (line.x - before.x) * share, y: before.y + (line.y - before.y) * share });
    }
    if (to > 0) kept.push(line);
    before = line;
  }
  return kept;
}

/** Returns a function that narrows a beam from `first` to the lines that also pass another portal. */
function beamsFrom(first: Segment): (beam: Beam, portal: Segment) => Beam {
  const [origin, end] = first;
  const scale = distanceBetween(origin, end) ** 2;
  const dx = (end.x - origin.x) / scale;
  const dy = (end.y - origin.y) / scale;
  const keepSide = (beam: Beam, { x, y }: Point, sign: number): Beam => {
    const across = (x - origin.x) * dx + (y - origin.y) * dy;
    const ahead = (y - origin.y) * dx - (x - origin.x) * dy;
    return clip(beam, (line) => sign * (line.x + line.y * ahead - across));
  };
  return (beam, [left, right]) => keepSide(keepSide(beam, left, 1), right, -1);
}

/** For each area, a flag for every area that some straight line reaches through portals. */
export function findVisibility(cells: readonly Cell[]): Uint8Array[] {
  const visible = cells.map(() => new Uint8Array(cells.length));
  const everyLine: Beam = [
    { x: 0, y: -STEEPEST },
    { x: 1, y: -STEEPEST },
    { x: 1, y: STEEPEST },
    { x: 0, y: STEEPEST },
  ];
  for (const [source, cell] of cells.entries()) {
    visible[source][source] = 1;
    for (const first of cell.exits) {
      const narrow = beamsFrom(first.ends);
      const open = [{ from: source, at: first.to, beam: everyLine }];
      for (let step = open.pop(); step; step = open.pop()) {
        visible[source][step.at] = 1;
        visible[step.at][source] = 1;
        for (const { to, ends } of cells[step.at].exits) {
          const beam = to === step.from ? [] : narrow(step.beam, ends);
          if (beam.length > 0) open.push({ from: step.at, at: to, beam });
        }
      }
    }
  }
  return visible;
}
