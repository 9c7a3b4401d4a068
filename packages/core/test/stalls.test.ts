import { expect, it } from 'vitest';
import { createRemotes, createRoutes } from '../src/index.js';
import { LAP_MS, lapping } from './support/motions.js';
import { between, errors, most, play, stream } from './support/play.js';

const STALL_AT = 3 * LAP_MS;
const END = STALL_AT + 4000;

/** A pack of cars nose to tail, of which the last, 'a', falls silent. Returns its frames from then on. */
function stallInPack(cars, options, step) {
  const ahead = Array.from({ length: cars - 1 }, (_, id) =>
    stream((time) => lapping(time + 290 * (id + 1)), { id, to: END, delay: 200 }),
  );
  const packets = [...ahead.flat(), ...stream(lapping, { to: STALL_AT, delay: 200 })];
  const skip = (now) => now < STALL_AT && now % 100 > 0;
  return between(play(createRemotes(options), packets, { to: END, step, skip }), STALL_AT);
}

it.each([16, 40])(
  'in a pack of %i, a silent car keeps to the route, though the newest passes end just ahead',
  (cars) => {
    const frames = stallInPack(cars, {}, 100);
    expect(frames.at(-1).status).toBe('live');
    expect(most(errors(frames, lapping))).toBeLessThan(5);
  },
);

it.each([256, 1024])('a silent car does not jump when a memory of %i samples is written over', (capacity) => {
  const frames = stallInPack(8, { routes: createRoutes({ capacity }) }, 2);
  const unexplained = frames.slice(1).map(({ x, z, velocity }, i) => {
    const last = frames[i];
    return Math.hypot(x - last.x - velocity.x * 0.002, z - last.z - velocity.z * 0.002);
  });
  expect(most(unexplained)).toBeLessThan(0.02);
});
