import type { Vec3 } from '../math/vector.js';
import type { DebugLine } from '../types/remotes.js';

/** Makes the debug lines of one frame. `viewHeight` tells how tall the view is at a point, in the units of the lines. */
export type LineSource = (viewHeight: (point: Vec3) => number) => DebugLine[];

/** Lines that are being drawn in a scene. */
export interface MountedLines {
  /** Call it after each update of the ghosts. A scene that redraws them by itself has none. */
  update?(): void;
  /** Takes them out of the scene. */
  dispose(): void;
}

/**
 * The colour of each kind of debug line, as what `convert` makes of its 0xrrggbb.
 *
 * @example
 * const colors = debugColors((hex) => `#${hex.toString(16).padStart(6, '0')}`);
 */
export function debugColors<Color>(convert: (hex: number) => Color): Record<DebugLine['kind'], Color> {
  return {
    course: convert(0xffffff),
    route: convert(0x4da6ff),
    snapshots: convert(0xffc933),
    prediction: convert(0xff4fd8),
  };
}
