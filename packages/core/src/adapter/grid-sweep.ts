import { type Vec3, zero } from '../math/vector.js';
import type { Sweep } from './collide.js';

type Axis = 'x' | 'y';

/** A rectangular grid of tiles on the xy plane. */
export interface Grid {
  /** The lowest corner of tile (0, 0), in the world. */
  readonly origin: Record<Axis, number>;
  readonly tileSize: Record<Axis, number>;
  /** The numbers of columns and of rows. */
  readonly count: Record<Axis, number>;
  /** Brings those up to date. Returns false if the grid has gone. */
  locate(): boolean;
  /** Whether that tile stops a body that enters it along `axis`, towards higher (1) or lower (−1) coordinates. */
  blocks(column: number, row: number, axis: Axis, sign: number): boolean;
}

/** In tiles. A body that overlaps a tile by less only touches it. */
const TOUCH = 1e-6;
/** A body that starts in a tile by up to this share of its own size, or the tile's, is on it. Snapshots are rounded. */
const DEEPEST = 1 / 8;

/** The share of the move at which the box's leading edge on one axis first enters a tile that blocks it. */
function sweepEdge(grid: Grid, axis: Axis, centre: Vec3, move: Vec3, halfSize: Vec3): number {
  const sign = Math.sign(move[axis]);
  if (sign === 0) return Infinity;
  const { origin, tileSize, count } = grid;
  const across = axis === 'x' ? 'y' : 'x';
  // From here on, lengths are in tiles.
  const edge = (centre[axis] + sign * halfSize[axis] - origin[axis]) / tileSize[axis];
  const travel = move[axis] / tileSize[axis];
  const start = edge - sign * DEEPEST * Math.min(1, (2 * halfSize[axis]) / tileSize[axis]);
  const first = sign > 0 ? Math.max(0, Math.ceil(start)) : Math.min(count[axis], Math.floor(start)) - 1;
  const halfWidth = halfSize[across] / tileSize[across];

  for (let tile = first; tile >= 0 && tile < count[axis]; tile += sign) {
    const gap = sign > 0 ? tile - edge : edge - tile - 1;
    const share = Math.max(0, gap) / Math.abs(travel);
    if (share > 1) break;
    // A tile that the box is already in pushes along the axis of least overlap.
    const margin = TOUCH + (Math.max(0, -gap) * tileSize[axis]) / tileSize[across];
    // One axis must claim a corner that is met exactly, or the box would slip in between the two.
    const lead = axis === 'y' ? 2 * TOUCH * Math.sign(move.x) : 0;
    const middle = (centre[across] + share * move[across] - origin[across]) / tileSize[across] + lead;
    const last = Math.min(count[across] - 1, Math.floor(middle + halfWidth - margin));
    for (let side = Math.max(0, Math.floor(middle - halfWidth + margin)); side <= last; side++) {
      if (axis === 'x' ? grid.blocks(tile, side, axis, sign) : grid.blocks(side, tile, axis, sign)) return share;
    }
  }
  return Infinity;
}

/** Sweeps a box through grids of tiles, exactly. */
export function gridSweep(grids: readonly Grid[]): Sweep {
  return (centre: Vec3, move: Vec3, halfSize: Vec3, normal: Vec3): number => {
    let alongX = Infinity;
    let alongY = Infinity;
    for (const grid of grids) {
      if (!grid.locate()) continue;
      alongX = Math.min(alongX, sweepEdge(grid, 'x', centre, move, halfSize));
      alongY = Math.min(alongY, sweepEdge(grid, 'y', centre, move, halfSize));
    }
    const axis = alongX <= alongY ? 'x' : 'y';
    zero(normal)[axis] = -Math.sign(move[axis]);
    return Math.min(alongX, alongY);
  };
}
