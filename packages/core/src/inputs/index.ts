// A player's inputs, from the key press to the server's tick:
//
//   client:  tick-loop.ts (with lead.ts) -> input-codec.ts -> the game's own transport
//   server:  input-codec.ts -> input-buffer.ts -> the game's step -> a tick to acknowledge
//
// The loop runs the client's prediction far enough ahead that each input arrives before its tick. The codec rounds
// inputs as `fields.ts` declares, and packs all that are unacknowledged with `bits.ts`. The buffer hands them out by tick.
export type { InputField, InputOf } from './fields.js';
export { createInputBuffer, type InputBuffer, type InputBufferOptions } from './input-buffer.js';
export { createInputCodec, type InputCodec, type TickInput } from './input-codec.js';
export { createTickLoop, type TickLoop, type TickLoopOptions, type TickPredictor } from './tick-loop.js';
