// A twin is a server-side stand-in that plays for someone whose inputs are missing. The game describes itself as a
// `Model` (`model.ts`): its state split among three engines, each its own code or a trained network (`network/`).
// `twin.ts` keeps each player's latest real ticks, rolls the model on from them through an outage, and compares the
// result with the real state when that comes. `road.ts` gives a network the road ahead, and `train/` fits its weights.
// `motion/` is a ready-made twin for games with no such model.
export type { Engine, EngineName, Messages, Model, Step } from './model.js';
export * from './motion/index.js';
export * from './network/index.js';
export { type RoadView, roadAhead } from './road.js';
export { createTwin, type Divergence, type DivergenceOptions, type Twin, type TwinOptions } from './twin.js';
