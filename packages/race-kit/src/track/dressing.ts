import { beside, gapBetween, type Placement, type Point } from '../math.js';
import { between, type Random, seededRandom } from '../random.js';
import { GRID_SIZE, gridSlot, RUN_OFF, stationAt, type Track } from './track.js';

/** One painted block of a kerb. */
export interface KerbBlock {
  /** In order round the block: two on the road's edge, then two outside it. */
  corners: [Point, Point, Point, Point];
  /** Blocks alternate between red and white. */
  red: boolean;
}

/** Something that stands beside the track. Tyre stacks and stands face the road. */
export interface Prop extends Placement {
  kind: 'tree' | 'tyres' | 'stand';
  /** It fits within this many metres of its place. A stand is 24 m wide and 8 m deep. */
  radius: number;
  /** From 0 to 1, to vary colour or height by. */
  variant: number;
}

/** All that a demo draws of a track, in metres on the ground. */
export interface Dressing {
  /** The road's edges: one point for each station, the last joining the first. */
  leftEdge: Point[];
  rightEdge: Point[];
  kerbs: KerbBlock[];
  /** The middle of the line, facing the way of the race. It is as wide as the track. */
  startLine: Placement;
  grid: Placement[];
  props: Prop[];
  /** The box round the road. Props stand up to 80 m outside it. */
  bounds: { min: Point; max: Point };
}

const KERB_WIDTH = 1.2;
/** Bends tighter than this radius, in metres, get kerbs and tyre walls. */
const CORNER_RADIUS = 58;
const WOODS_DEPTH = 70;
const SQUARE_METRES_PER_TREE = 420;

/** Whether a point is on the road of another stretch, as at a crossing. */
function isOnRoad(track: Track, point: Point): boolean {
  return track.course.project([point.x, 0, point.z]).gap < track.width / 2 - 0.2;
}

function layKerbs(track: Track): KerbBlock[] {
  const blocks: KerbBlock[] = [];
  for (const [i, from] of track.stations.entries()) {
    if (Math.abs(from.curvature) < 1 / CORNER_RADIUS) continue;
    const to = track.stations[(i + 1) % track.stations.length];
    for (const side of [1, -1]) {
      const inner = (side * track.width) / 2;
      const outer = inner + side * KERB_WIDTH;
      const corners: KerbBlock['corners'] = [
        beside(from, inner),
        beside(to, inner),
        beside(to, outer),
        beside(from, outer),
      ];
      if (!corners.some((corner) => isOnRoad(track, corner))) blocks.push({ corners, red: i % 2 === 0 });
    }
  }
  return blocks;
}

function placeProps(track: Track, { min, max }: Dressing['bounds'], random: Random): Prop[] {
  const props: Prop[] = [];
  const clearance = track.width / 2 + RUN_OFF;

  function place(kind: Prop['kind'], { x, z, heading }: Placement, radius: number): void {
    const prop: Prop = { kind, x, z, heading, radius, variant: random() };
    if (track.course.project([x, 0, z]).gap < clearance + radius) return;
    if (props.every((other) => gapBetween(other, prop) >= other.radius + radius)) props.push(prop);
  }

  function placeFacingRoad(kind: Prop['kind'], distance: number, side: number, radius: number): void {
    const spot = beside(stationAt(track, distance), side * (clearance + radius + 0.3));
    place(kind, { ...spot, heading: spot.heading - (side * Math.PI) / 2 }, radius);
  }

  for (const distance of [-30, 0, 30]) for (const side of [1, -1]) placeFacingRoad('stand', distance, side, 13);
  for (const { distance, curvature } of track.stations) {
    if (Math.abs(curvature) > 1 / CORNER_RADIUS) placeFacingRoad('tyres', distance, -Math.sign(curvature), 0.9);
  }
  const area = (max.x - min.x + 2 * WOODS_DEPTH) * (max.z - min.z + 2 * WOODS_DEPTH);
  for (let i = 0; i < area / SQUARE_METRES_PER_TREE; i++) {
    const x = between(random, min.x - WOODS_DEPTH, max.x + WOODS_DEPTH);
    const z = between(random, min.z - WOODS_DEPTH, max.z + WOODS_DEPTH);
    place('tree', { x, z, heading: between(random, -Math.PI, Math.PI) }, between(random, 2, 4));
  }
  return props;
}

/** Works out the markings and scenery of a track: the same every time, so every engine shows the same place. */
export function dressTrack(track: Track): Dressing {
  const leftEdge = track.stations.map((station) => beside(station, track.width / 2));
  const rightEdge = track.stations.map((station) => beside(station, -track.width / 2));
  const xs = [...leftEdge, ...rightEdge].map(({ x }) => x);
  const zs = [...leftEdge, ...rightEdge].map(({ z }) => z);
  const bounds = { min: { x: Math.min(...xs), z: Math.min(...zs) }, max: { x: Math.max(...xs), z: Math.max(...zs) } };
  return {
    leftEdge,
    rightEdge,
    kerbs: layKerbs(track),
    startLine: beside(track.stations[0], 0),
    grid: Array.from({ length: GRID_SIZE }, (_, slot) => gridSlot(track, slot)),
    props: placeProps(track, bounds, seededRandom(track.stations.length)),
    bounds,
  };
}
