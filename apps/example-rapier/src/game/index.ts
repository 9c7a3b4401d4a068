// Car football, with no sockets and no drawing, so that the page, the server and the benchmark all run the same game.
// `rules.ts` is one tick, on the Rapier world of `physics.ts`, inside the walls of `pitch.ts`. `match.ts` is the
// server's side, and `bot.ts` drives a car.
export * from './bodies.js';
export * from './bot.js';
export * from './input.js';
export * from './match.js';
export * from './pitch.js';
export * from './rules.js';
