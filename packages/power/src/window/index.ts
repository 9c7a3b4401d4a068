// The protocol of quiet windows. The client gate requests one, and the server gate grants it, with the messages in
// `signals.ts`. Until it ends, each gate's `gated-channel.ts` holds the game's messages in an `outbox.ts`. The client
// can end a window early; the server cannot, as the client's radio is asleep.
export type { ClientGate, ClientGateOptions } from './client-gate.js';
export { createClientGate } from './client-gate.js';
export type { ServerGate, ServerGateOptions } from './server-gate.js';
export { createServerGate } from './server-gate.js';
export type { ClientSignal, Grant } from './signals.js';
