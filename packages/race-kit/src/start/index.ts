// What a demo tells Ghostline so that a race is drawn well from its first second.
//
//   standing-start.ts  when the lights go out, which no snapshot can tell in time
//   bot-routes.ts      laps to start the route memory with
//   drive.ts           the bot that drives both
export { botRoutes } from './bot-routes.js';
export type { ToWorld } from './drive.js';
export { standingStart } from './standing-start.js';
