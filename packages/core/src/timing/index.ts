// Time. A game gives two local times: when each snapshot arrived, and the instant to draw. This folder relates them to
// the times in the snapshots.
//
//   shared-clock.ts    `createClock`: the server's time from pings. With it, the two clocks are one
//   draw-timeline.ts   the draw time at which an arrival takes effect
//   sender-timing.ts   one for each entity. It orders snapshots, and places them on a timeline that only runs forwards:
//     cadence.ts         the latest times, and the usual interval between them
//     clock-change.ts    tells a new clock from late packets
//     pause.ts           notices a time that stands still
//     arrival-fit.ts     the line along which the quickest snapshots arrive, which gives the clock's offset and rate
//     tick-counter.ts    the time between snapshots that have none
//     stride.ts          how far the entity goes in a tick, which tells a lost snapshot from a late one
//     sender-clock.ts    the sender's time at any draw time, steered towards that line
//     unit-check.ts      notices times in seconds or ticks
export { Cadence } from './cadence.js';
export { ClockChange } from './clock-change.js';
export { DrawTimeline } from './draw-timeline.js';
export { Instant } from './instant.js';
export { RoundTrips } from './round-trips.js';
export { SenderClock } from './sender-clock.js';
export { SenderTiming } from './sender-timing.js';
export { UnitCheck } from './unit-check.js';
