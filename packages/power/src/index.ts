// Saves a phone's battery with quiet windows: spans in which neither side sends, so that the radio can sleep.
//
//   client:  activity.ts (is the player calm?) -> client gate -- request -->  server gate
//   server:  schedule/ (can anything matter to them?) -> server gate -- grant -->  client gate
//
// The gates are in `window/`. `areas/` tells the schedule which walls hide players from each other, and `radio.ts`
// models the energy that was saved.
export type { Action, Activity, ActivityOptions } from './activity.js';
export { createActivity } from './activity.js';
export * from './areas/index.js';
export type { Point } from './geometry.js';
export type { RadioKind, RadioModel, RadioReport } from './radio.js';
export { createRadioModel, RADIO_KINDS } from './radio.js';
export type { Variant } from './rules.js';
export * from './schedule/index.js';
export * from './window/index.js';
