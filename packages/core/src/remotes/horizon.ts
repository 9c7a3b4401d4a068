import type { EntityOptions } from '../types/options.js';

export const DEFAULT_HORIZON_MS = 1500;

/** The silence after which an entity is stale, in ms. `trusted` is how long its trajectory holds. */
export function horizonOf(options: EntityOptions, interval: number, trusted = DEFAULT_HORIZON_MS): number {
  const { horizon, heartbeat = 0, sendsOnChange } = options;
  return horizon ?? (sendsOnChange && !heartbeat ? Infinity : Math.max(trusted, 3 * interval, 1.5 * heartbeat));
}
