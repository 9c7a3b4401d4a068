/** In metres, from the centre spot. Blue attacks the goal at +x. */
export const PITCH = { halfLength: 30, halfWidth: 20, height: 12, corner: 6 };
export const GOAL = { halfWidth: 6, height: 5, depth: 5 };
export const PAD_RADIUS = 2;
export const PADS = [
  { x: 0, z: -12 },
  { x: 0, z: 12 },
];

/** A wall's inner face, seen from above. The pitch is on its right. */
export interface Wall {
  from: [x: number, z: number];
  to: [x: number, z: number];
}

const { halfLength: x, halfWidth: z, corner } = PITCH;
/** Half of the outline. Corners are cut off, so that the ball cannot stick in one. */
const HALF: [number, number][] = [
  [corner - x, -z],
  [x - corner, -z],
  [x, corner - z],
  [x, -GOAL.halfWidth],
  [x + GOAL.depth, -GOAL.halfWidth],
  [x + GOAL.depth, GOAL.halfWidth],
  [x, GOAL.halfWidth],
  [x, z - corner],
];
const OUTLINE = [...HALF, ...HALF.map(([a, b]): [number, number] => [-a, -b])];

export const WALLS: Wall[] = OUTLINE.map((from, i) => ({ from, to: OUTLINE[(i + 1) % OUTLINE.length] }));
