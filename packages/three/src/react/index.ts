// Ghostline for React Three Fiber. `provider.ts` updates a Canvas's ghosts in each frame, and offers them to the hooks
// in `hooks.ts`. Each `Ghost` in `ghost.ts` adds its group to the provider's `followers.ts`, which keeps it bound.
export type { GhostProps } from './ghost.js';
export { Ghost } from './ghost.js';
export { useGhostIds, useGhosts } from './hooks.js';
export type { GhostsProviderProps } from './provider.js';
export { GhostsProvider } from './provider.js';
