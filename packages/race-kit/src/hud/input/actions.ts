import type { Controls } from '../../sim/controls.js';

/** What a key or an on-screen button does while it is held. */
export type Action = 'left' | 'right' | 'throttle' | 'brake';

export function controlsOf(held: Iterable<Action>): Controls {
  const actions = new Set(held);
  const level = (action: Action): number => (actions.has(action) ? 1 : 0);
  return { steer: level('right') - level('left'), throttle: level('throttle'), brake: level('brake') };
}

/** Calls `release` when the page may miss the end of a press, which would leave the car driving itself. */
export function onAttentionLost(release: () => void, signal: AbortSignal): void {
  window.addEventListener('blur', release, { signal });
  document.addEventListener('visibilitychange', release, { signal });
}
