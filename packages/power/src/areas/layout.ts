import { demand } from '@ghostline/core/internal/check';
import { distanceBetween, distanceToSegment, edgesOf, type Point, type Segment, sideOf } from '../geometry.js';
import { isFiniteNumber, isObject } from '../rules.js';

/** A convex piece of floor with nothing in it that blocks sight. Its sides are walls, except at portals. */
export interface Area {
  /** Three or more, in order round it, either way. */
  corners: readonly Point[];
  /** Areas with one name form a cluster, such as a room. Default: a cluster of its own. */
  cluster?: string | number;
}

/** An opening on the side that two areas share. */
export interface Portal {
  /** Indexes into the areas. */
  between: readonly [number, number];
  /** Its two ends, which lie on that side. */
  ends: readonly [Point, Point];
}

/** A level's floor plan, for `createAreaMap`. */
export interface AreaLayout {
  /** One or more. Together they cover where players can go. */
  areas: readonly Area[];
  /** The doors and other openings between them. */
  portals: readonly Portal[];
}

/** A portal as one who leaves through it sees it: its left end, then its right. */
export interface Exit {
  to: number;
  ends: Segment;
}

export interface Cell {
  /** Anticlockwise. */
  edges: Segment[];
  cluster: number;
  exits: Exit[];
}

/** Rounding that is forgiven, as a share of a length. */
const SLACK = 1e-6;

export const isPoint = (value: unknown): value is Point =>
  isObject(value) && isFiniteNumber(value.x) && isFiniteNumber(value.y);
const copy = ({ x, y }: Point): Point => ({ x, y });

function readOutline(area: Area, name: string): Segment[] {
  const given = area?.corners;
  demand(Array.isArray(given) && given.length >= 3 && given.every(isPoint), name, 'three or more { x, y }', given);
  const corners = given.map(copy);
  const size = edgesOf(corners).reduce((sum, [a, b]) => sum + sideOf(corners[0], a, b), 0);
  const edges = edgesOf(size < 0 ? corners.reverse() : corners);
  const isConvex = edges.every(([a, b]) => corners.every((corner) => sideOf(a, b, corner) >= -SLACK * Math.abs(size)));
  demand(size !== 0 && isConvex, name, 'a convex outline (split the area)', given);
  return edges;
}

function addExit(cell: Cell, to: number, [a, b]: Segment, name: string): void {
  const holdsPortal = (edge: Segment): boolean =>
    [a, b].every((end) => distanceToSegment(end, edge) <= SLACK * distanceBetween(...edge));
  const side = cell.edges.find(holdsPortal);
  demand(side !== undefined, name, 'on one side of each of its two areas', [a.x, a.y, b.x, b.y]);
  const runsWithSide = (b.x - a.x) * (side[1].x - side[0].x) + (b.y - a.y) * (side[1].y - side[0].y) > 0;
  cell.exits.push({ to, ends: runsWithSide ? [b, a] : [a, b] });
}

/** Checks and copies a layout. */
export function readLayout(layout: AreaLayout): Cell[] {
  const isLayout = Array.isArray(layout?.areas) && layout.areas.length > 0 && Array.isArray(layout.portals);
  demand(isLayout, 'the layout', '{ areas, portals }, with at least one area', layout);
  const clusters = new Map<unknown, number>();
  const cells = layout.areas.map((area, i): Cell => {
    const edges = readOutline(area, `areas[${i}].corners`);
    const name = area.cluster === undefined ? Symbol() : String(area.cluster);
    const cluster = clusters.get(name) ?? clusters.size;
    clusters.set(name, cluster);
    return { edges, cluster, exits: [] };
  });
  for (const [i, portal] of layout.portals.entries()) {
    const { between, ends } = portal ?? {};
    const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2;
    const joinsTwo = isPair(between) && between.every((at) => Number.isInteger(at) && at in cells);
    demand(joinsTwo && between[0] !== between[1], `portals[${i}].between`, 'the indexes of two areas', between);
    const isOpening = isPair(ends) && ends.every(isPoint) && distanceBetween(...ends) > 0;
    demand(isOpening, `portals[${i}].ends`, 'two different { x, y }', ends);
    const opening: Segment = [copy(ends[0]), copy(ends[1])];
    addExit(cells[between[0]], between[1], opening, `portals[${i}].ends`);
    addExit(cells[between[1]], between[0], opening, `portals[${i}].ends`);
  }
  return cells;
}
