/** A place on the ground. A game whose y is up passes its z as `y`. */
export interface Point {
  /** Along one axis of the ground, in the game's unit. */
  x: number;
  /** Along the other. */
  y: number;
}

export type Segment = readonly [Point, Point];

export const distanceBetween = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** Positive when `point` is to the left of the line from `a` to `b`, with y pointing up. */
export const sideOf = (a: Point, b: Point, point: Point): number =>
  (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);

export const edgesOf = (corners: readonly Point[]): Segment[] =>
  corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);

export function distanceToSegment({ x, y }: Point, [a, b]: Segment): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const share = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy) || 0));
  return Math.sqrt((a.x + share * dx - x) ** 2 + (a.y + share * dy - y) ** 2);
}

export function distanceBetweenSegments(first: Segment, second: Segment): number {
  const straddles = ([a, b]: Segment, [c, d]: Segment): boolean => sideOf(a, b, c) * sideOf(a, b, d) < 0;
  if (straddles(first, second) && straddles(second, first)) return 0;
  return Math.min(
    ...first.map((end) => distanceToSegment(end, second)),
    ...second.map((end) => distanceToSegment(end, first)),
  );
}

/** To a convex outline whose edges run anticlockwise: 0 inside it. */
export function distanceToOutline(point: Point, edges: readonly Segment[]): number {
  let least = Number.POSITIVE_INFINITY;
  for (const edge of edges) {
    if (sideOf(edge[0], edge[1], point) < 0) least = Math.min(least, distanceToSegment(point, edge));
  }
  return least === Number.POSITIVE_INFINITY ? 0 : least;
}

/** The same direction, from −π to π. */
export const wrapAngle = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
