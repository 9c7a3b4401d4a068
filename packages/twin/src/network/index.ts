// A trained network as an engine, with no library. `engine.ts` turns a step into inputs and outputs into a message, by
// the game's `Encoding`. `infer.ts` is the forward pass, and `weights.ts` the stored format and its checks.
export { type Encoding, networkEngine } from './engine.js';
export type { NetworkKind, Weights } from './weights.js';
