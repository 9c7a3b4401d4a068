export type { Engine, EngineName, Messages, Model, Step } from './model.js';
export { type Encoding, networkEngine } from './network/engine.js';
export type { NetworkKind, Weights } from './network/weights.js';
export { type RoadView, roadAhead } from './road.js';
export { createTwin, type Divergence, type DivergenceOptions, type Twin, type TwinOptions } from './twin.js';
