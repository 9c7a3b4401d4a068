import { expect, it } from 'vitest';
import { createRemotes, straightLine } from '../src/index.js';
import { LAP_MS, lapping } from './support/motions.js';
import { between, errors, gap, mean, most, play, stream } from './support/play.js';

/** Twice as many as can record. */
const CARS = 64;
const END = 2 * LAP_MS;

/** All weave alike, but out of step with the lap, so no route foretells it. */
const driver = (car) => (time) => {
  const [x, y, z] = lapping(time + ((car * 7919) % LAP_MS));
  return [x + Math.sin(time / 470 + car), y, z + Math.cos(time / 520 + car)];
};

/** The mean error over the second lap of the last half of the cars, which join too late for a recording slot. */
function errorOfTheRest(options, delay, cars) {
  const motions = Array.from({ length: CARS }, (_, car) => driver(car));
  const packets = motions
    .flatMap((motion, id) => stream(motion, { id, from: id < CARS / 2 ? 0 : 3000, to: END, delay }))
    .filter(({ id }) => id >= CARS - cars);
  const remotes = createRemotes(options);
  const misses = [];
  const each = (now) => {
    for (let id = CARS / 2; now > LAP_MS && id < CARS; id++)
      misses.push(gap(remotes.pose(id).position, motions[id](now)));
  };
  play(remotes, packets, { to: END, step: 70, each });
  return mean(misses);
}

it.each([150, 800])('those that do not record are predicted as well as if they did, at %i ms', (delay) => {
  const error = errorOfTheRest({}, delay, CARS);
  expect(error).toBeLessThan(1.1 * errorOfTheRest({}, delay, CARS / 2));
  expect(error).toBeLessThan(0.7 * errorOfTheRest({ predictor: straightLine() }, delay, CARS));
});

it('a newcomer soon gets the recording slot of one who has left', () => {
  const remotes = createRemotes();
  const lane = (id) => (time) => [time / 100, 0, id * 100];
  const leavers = Array.from({ length: 32 }, (_, id) => stream(lane(id), { id, to: 2000 })).flat();
  play(remotes, [...leavers, ...stream(lane(32), { id: 32, from: 6000, to: 9000 })], { to: 9100, step: 100 });
  expect(remotes.routes.save().trails.find((rows) => rows[0][3] === 3200)?.length).toBeGreaterThan(15);
});

it('one that does not record and respawns at rest leaves its old route behind', () => {
  const moving = (time) => [1000 + ((time - END) / 1000) ** 2 * 5, 0, 0];
  const others = Array.from({ length: 40 }, (_, id) => stream(driver(id), { id, to: END + 1000, delay: 100 }));
  const fields = (time) => (time === END ? { teleport: true, velocity: [0, 0, 0] } : {});
  const packets = [
    ...others.flat(),
    ...stream(lapping, { from: 3000, to: END - 100, delay: 100 }),
    ...stream(moving, { from: END, to: END + 1000, delay: 100, fields }),
  ];
  const frames = play(createRemotes(), packets, { to: END + 1000, step: 50 });
  expect(most(errors(between(frames, END + 100), moving))).toBeLessThan(1);
});

it('a car that stops as its latency falls is drawn the same beside another world as alone', () => {
  const delay = (time) => (time === 5 * LAP_MS ? 430 : 470);
  const fields = (time) => (time === 5 * LAP_MS ? { velocity: [0, 0, 0] } : {});
  const to = 5 * LAP_MS + 2000;
  const packets = stream(lapping, { to, delay, fields });
  const other = createRemotes();
  const each = (time) => {
    for (let id = 0; id < 12; id++) other.receive(id, { time, position: driver(id)(time) }, time + 600);
  };
  const alone = play(createRemotes(), packets, { to, step: 100 });
  expect(play(createRemotes(), packets, { to, step: 100, each })).toEqual(alone);
});
