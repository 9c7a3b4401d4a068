import { LANE_WIDTH, LANES, origin, trackPoint } from './track.js';

/** Unlit triangles, the same in both engines: x, y and z, and red, green, blue and alpha, for each corner. */
export interface Shape {
  positions: number[];
  colors: number[];
}

type Triple = readonly [number, number, number];

function addFace(shape: Shape, corners: readonly Triple[], color: Triple): void {
  for (let i = 2; i < corners.length; i++) {
    for (const corner of [corners[0], corners[i - 1], corners[i]]) {
      shape.positions.push(...corner);
      shape.colors.push(...color, 1);
    }
  }
}

/** A wedge of six triangles that faces +z. Its greys are multiplied by each car's colour. */
export function carShape(): Shape {
  const shape: Shape = { positions: [], colors: [] };
  const pair = (x: number, y: number, z: number): Triple[] => [-x, x].map((side) => [side, y, z]);
  const [nose, roof, tail] = [pair(0.6, 0.1, 2), pair(0.65, 1.1, -1.2), pair(0.95, 0.1, -1.8)];
  addFace(shape, [nose[0], nose[1], roof[1], roof[0]], [1, 1, 1]);
  addFace(shape, [roof[0], roof[1], tail[1], tail[0]], [0.7, 0.7, 0.7]);
  for (const side of [0, 1]) addFace(shape, [nose[side], roof[side], tail[side]], [0.5, 0.5, 0.5]);
  return shape;
}

/** The road, its kerbs, and a line of light along each edge. */
export function roadShape(): Shape {
  const pieces = 300;
  const half = (LANES * LANE_WIDTH) / 2 + 1;
  const shape: Shape = { positions: [], colors: [] };
  function corner(piece: number, offset: number): Triple {
    const { x, z } = trackPoint((2 * Math.PI * piece) / pieces, offset, origin());
    return [x, 0, z];
  }
  for (let i = 0; i < pieces; i++) {
    const strip = (from: number, to: number, color: Triple): void =>
      addFace(shape, [corner(i, from), corner(i, to), corner(i + 1, to), corner(i + 1, from)], color);
    strip(-half, half, [0.035, 0.045, 0.09]);
    for (const side of [-1, 1]) {
      strip(side * half, side * (half + 2.5), i % 2 ? [0.14, 0.18, 0.34] : [0.26, 0.32, 0.54]);
      strip(side * (half + 2.5), side * (half + 3.5), [0.62, 0.72, 1]);
    }
  }
  return shape;
}
