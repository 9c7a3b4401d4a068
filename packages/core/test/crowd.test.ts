import { expect, it } from 'vitest';
import { createRemotes, straightLine } from '../src/index.js';
import { LAP_MS, lapping } from './support/motions.js';
import { gap, mean, play, stream } from './support/play.js';

/** Twice as many as can record, and fit their own weights. */
const CARS = 64;
const END = 2 * LAP_MS;

/** All weave alike, but out of step with the lap: no route foretells it, so the error depends on the weights. */
const driver = (car) => (time) => {
  const [x, y, z] = lapping(time + ((car * 7919) % LAP_MS));
  return [x + Math.sin(time / 470 + car), y, z + Math.cos(time / 520 + car)];
};

/** The mean error, over the second lap, of the cars that joined too late for a seat. */
function errorOfTheRest(options, delay, delayOfSeated) {
  const motions = Array.from({ length: CARS }, (_, car) => driver(car));
  const packets = motions.flatMap((motion, id) =>
    stream(motion, id < CARS / 2 ? { id, to: END, delay: delayOfSeated } : { id, from: 3000, to: END, delay }),
  );
  const remotes = createRemotes(options);
  const misses = [];
  const each = (now) => {
    for (let id = CARS / 2; now > LAP_MS && id < CARS; id++)
      misses.push(gap(remotes.pose(id).position, motions[id](now)));
  };
  play(remotes, packets, { to: END, step: 70, each });
  return mean(misses);
}

it.each([150, 800])('those with no seat gain from what the seated learn at the same latency, %i ms', (delay) => {
  const error = errorOfTheRest({}, delay, delay);
  expect(error).toBeLessThan(0.7 * errorOfTheRest({}, delay, 2500));
  expect(error).toBeLessThan(0.7 * errorOfTheRest({ predictor: straightLine() }, delay, delay));
});

it('a newcomer soon gets the seat of one who has left', () => {
  const remotes = createRemotes();
  const lane = (id) => (time) => [time / 100, 0, id * 100];
  const leavers = Array.from({ length: 32 }, (_, id) => stream(lane(id), { id, to: 2000 })).flat();
  play(remotes, [...leavers, ...stream(lane(32), { id: 32, from: 6000, to: 9000 })], { to: 9100, step: 100 });
  expect(remotes.routes.save().trails.find((rows) => rows[0][3] === 3200)?.length).toBeGreaterThan(15);
});
