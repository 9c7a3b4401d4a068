export { TICK_MS } from '../sim/ticks.js';
export type { Scheme } from './client.js';
export type { Driver, Progress } from './drivers.js';
export { createDuel, type Duel, type DuelFrame, type DuelOptions, type Standing } from './duel.js';
