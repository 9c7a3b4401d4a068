import type { DebugLine } from '../types/remotes.js';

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
