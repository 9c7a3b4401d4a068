// Client-side prediction and reconciliation. `local-player.ts` steps the game's own rule, keeps a copy of each input
// (`copy-input.ts`), and replays them from each server state. `world/` does the same for many bodies. Both draw
// through `smoothed.ts`, where `correction.ts` closes the gap that a replay opens.
export { createLocalPlayer } from './local-player.js';
export type { LocalPlayer, LocalPlayerOptions, LocalPose, ServerAnswer } from './types.js';
export type {
  BodyState,
  Divergence,
  PredictedWorld,
  PredictedWorldOptions,
  WorldEffect,
  WorldState,
} from './world/types.js';
export { createPredictedWorld } from './world/world.js';
