import {
  distanceBetweenSegments,
  distanceToOutline,
  distanceToSegment,
  type Point,
  type Segment,
} from '../geometry.js';
import { type AreaLayout, type Cell, readLayout } from './layout.js';
import { findVisibility } from './visibility.js';

/** A portal out of a cluster, with the least distances from it to what lies in the next. */
interface Gateway {
  ends: Segment;
  to: number;
  onward: { gateway: Gateway; distance: number }[];
  areas: Reached[];
}

interface Cluster {
  areas: number[];
  gateways: Gateway[];
  low: Point;
  high: Point;
}

/** An area, and a distance that no walk to it can beat. */
export interface Reached {
  area: number;
  distance: number;
}

/** A level's walls, with what can be seen from where. */
export interface AreaMap {
  /** False only if walls hide the two from each other. A point outside every area can see everything. */
  mightSee(a: Point, b: Point): boolean;
}

function groupClusters(cells: readonly Cell[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const [area, { cluster: index, edges, exits }] of cells.entries()) {
    clusters[index] ??= { areas: [], gateways: [], low: { ...edges[0][0] }, high: { ...edges[0][0] } };
    const { areas, gateways, low, high } = clusters[index];
    areas.push(area);
    for (const [{ x, y }] of edges) {
      Object.assign(low, { x: Math.min(low.x, x), y: Math.min(low.y, y) });
      Object.assign(high, { x: Math.max(high.x, x), y: Math.max(high.y, y) });
    }
    for (const { to, ends } of exits) {
      if (cells[to].cluster !== index) gateways.push({ ends, to: cells[to].cluster, onward: [], areas: [] });
    }
  }
  for (const gateway of clusters.flatMap(({ gateways }) => gateways)) {
    const gapTo = (segment: Segment): number => distanceBetweenSegments(gateway.ends, segment);
    const { areas, gateways } = clusters[gateway.to];
    gateway.onward = gateways.map((next) => ({ gateway: next, distance: gapTo(next.ends) }));
    gateway.areas = areas.map((area) => ({ area, distance: Math.min(...cells[area].edges.map(gapTo)) }));
  }
  return clusters;
}

export class Level implements AreaMap {
  readonly #cells: Cell[];
  readonly #clusters: Cluster[];
  readonly visible: readonly Uint8Array[];

  constructor(layout: AreaLayout) {
    this.#cells = readLayout(layout);
    this.#clusters = groupClusters(this.#cells);
    this.visible = findVisibility(this.#cells);
  }

  mightSee(a: Point, b: Point): boolean {
    const [from, to] = [this.areasAt(a), this.areasAt(b)];
    return from.length === 0 || to.length === 0 || from.some((i) => to.some((j) => this.visible[i][j] === 1));
  }

  /** More than one on a shared side, and none off the map. */
  areasAt(point: Point): number[] {
    const found: number[] = [];
    for (const { areas, low, high } of this.#clusters) {
      if (point.x < low.x || point.x > high.x || point.y < low.y || point.y > high.y) continue;
      for (const area of areas) if (distanceToOutline(point, this.#cells[area].edges) === 0) found.push(area);
    }
    return found;
  }

  clustersAt(point: Point): number[] {
    return [...new Set(this.areasAt(point).map((area) => this.#cells[area].cluster))];
  }

  /** The clusters that a walk of at most `limit` might enter. */
  clustersWithin(point: Point, limit: number): Set<number> {
    const homes = this.clustersAt(point);
    return new Set([...homes, ...[...this.#walk(point, homes, limit).keys()].map(({ to }) => to)]);
  }

  /** The areas that a walk of at most `limit` might enter, nearest first. */
  areasWithin(point: Point, limit: number): Reached[] {
    const least = new Map<number, number>();
    const reach = (area: number, distance: number): void => {
      if (distance <= (least.get(area) ?? limit)) least.set(area, distance);
    };
    const homes = this.clustersAt(point);
    for (const home of homes) {
      for (const area of this.#clusters[home].areas) reach(area, distanceToOutline(point, this.#cells[area].edges));
    }
    for (const [gateway, walked] of this.#walk(point, homes, limit)) {
      for (const { area, distance } of gateway.areas) {
        // The steps through a gateway may each use a different part of it, so the crow's flight can be the longer.
        if (walked + distance > limit) continue;
        reach(area, Math.max(walked + distance, distanceToOutline(point, this.#cells[area].edges)));
      }
    }
    return [...least].map(([area, distance]) => ({ area, distance })).sort((a, b) => a.distance - b.distance);
  }

  /** Breadth-first over clusters. A gateway is queued again when a shorter way to it turns up. */
  #walk(point: Point, homes: readonly number[], limit: number): Map<Gateway, number> {
    const least = new Map<Gateway, number>();
    const queue: Gateway[] = [];
    const visit = (gateway: Gateway, distance: number): void => {
      if (distance > limit || distance >= (least.get(gateway) ?? Number.POSITIVE_INFINITY)) return;
      least.set(gateway, distance);
      queue.push(gateway);
    };
    for (const home of homes) {
      for (const gateway of this.#clusters[home].gateways) visit(gateway, distanceToSegment(point, gateway.ends));
    }
    for (const from of queue) {
      for (const { gateway, distance } of from.onward) visit(gateway, (least.get(from) ?? 0) + distance);
    }
    return least;
  }
}

/**
 * Works out which areas can see which. Do it once for a level: its table takes a byte for each pair of areas.
 *
 * @example
 * const room = (x: number) => ({ corners: [{ x, y: 0 }, { x: x + 10, y: 0 }, { x: x + 10, y: 10 }, { x, y: 10 }] });
 * const door: Portal = { between: [0, 1], ends: [{ x: 10, y: 4 }, { x: 10, y: 6 }] };
 * const map = createAreaMap({ areas: [room(0), room(10)], portals: [door] });
 * const manager = createResourceManager({ genre: 'shooter', range: 50, topSpeed: 8, map });
 */
export const createAreaMap = (layout: AreaLayout): AreaMap => new Level(layout);
