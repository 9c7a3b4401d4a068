import type { DebugLine, Vec3 } from '@ghostline/core';
import { addScaled, vec3 } from '@ghostline/core/internal/inspection';
import type { Marker } from './probe/index.js';

/** From a marker's centre to its tip, as a share of the view's height: the same on screen in metres or in pixels. */
const RADIUS = 0.018;

const [RIGHT, LEFT, UP, DOWN, FRONT, BACK] = [
  vec3(1, 0, 0),
  vec3(-1, 0, 0),
  vec3(0, 1, 0),
  vec3(0, -1, 0),
  vec3(0, 0, 1),
  vec3(0, 0, -1),
];
const CENTRE = vec3();

/** Each is one stroke, and shows from any side. The diamond is an octahedron's twelve edges. */
const DIAMOND = [RIGHT, UP, LEFT, DOWN, RIGHT, FRONT, UP, BACK, DOWN, FRONT, LEFT, BACK, RIGHT];
const CROSS = [RIGHT, LEFT, CENTRE, UP, DOWN, CENTRE, FRONT, BACK, CENTRE];

/** A diamond at each entity's last snapshot, and a line to that from a cross at its pose. */
export function markerLines(markers: readonly Marker[], viewHeight: (point: Vec3) => number): DebugLine[] {
  function shapeAt(centre: Vec3, shape: readonly Vec3[]): Vec3[] {
    const radius = RADIUS * viewHeight(centre);
    return shape.map((corner) => addScaled(vec3(), centre, corner, radius));
  }

  return markers.flatMap(({ id, snapshot, pose }): DebugLine[] => [
    { kind: 'prediction', id, points: [...shapeAt(pose, CROSS), snapshot] },
    { kind: 'snapshots', id, points: shapeAt(snapshot, DIAMOND) },
  ]);
}
