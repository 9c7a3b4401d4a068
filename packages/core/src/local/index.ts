// Client-side prediction and reconciliation. `local-player.ts` steps the game's own rule, keeps a copy of each input
// (`copy-input.ts`), and replays them from each server state. `placement.ts` reads where a state is drawn, and
// `correction.ts` smooths the jump that a replay makes.
export { createLocalPlayer } from './local-player.js';
export type { LocalPlayer, LocalPlayerOptions, LocalPose, ServerAnswer } from './types.js';
