import { expect, it } from 'vitest';
import { createRemotes, createRoutes } from '../src/index.js';
import { LAP_MS, lapping } from './support/motions.js';
import { between, draw, errors, frameAt, gap, mean, meanError, play, stream } from './support/play.js';

function taught(motions, to) {
  const routes = createRoutes();
  const packets = motions.flatMap((motion, id) => stream(motion, { to, id }));
  play(createRemotes({ routes }), packets, { to, step: 1000 });
  return routes;
}

/** A winding road at 20 m/s, which forks after 100 m. */
const branch = (side) => (time) => [
  time / 50,
  0,
  4 * Math.sin(time / 700) + side * Math.max(0, time - 5000) ** 2 * 4e-6,
];

it('forks: before it shows which way it goes, it is drawn on the branch that most took, and not between them', () => {
  const routes = taught([branch(1), branch(-1), branch(1), branch(-1), branch(1)], 14_000);
  const frames = draw({ routes }, stream(branch(1), { to: 9000, delay: 2000 }), { to: 9000 });
  // The branches are 26 m apart here, and the newest snapshot is from before the fork.
  expect(gap(frameAt(frames, 6800), branch(1)(6800))).toBeLessThan(3);
});

it("crashes: another's crash is not replayed, even where most had one", () => {
  const stopping = (time) =>
    branch(0)(time < 5000 ? time : 5000 + 300 * (1 - Math.exp((5000 - time) / 300)) + (time - 5000) / 50);
  const routes = taught([stopping, branch(0), stopping], 14_000);
  const frames = draw({ routes, convergence: false }, stream(branch(0), { to: 9000, delay: 2000 }), { to: 9000 });
  // They stopped 30 m short of this.
  expect(gap(frameAt(frames, 6800), branch(0)(6800))).toBeLessThan(8);
});

it.each([0.7, 1.4])("pace: another's route is replayed at this driver's own, %f times as fast", (pace) => {
  const motion = (time) => lapping(time * pace);
  const link = { since: 8000, to: (2 * LAP_MS) / pace, delay: 2500 };
  const routes = taught([lapping], 4 * LAP_MS);
  const firstLap = { ...link, to: LAP_MS / pace };
  expect(meanError({ routes }, motion, firstLap)).toBeLessThan(0.15 * meanError({}, motion, firstLap));
});

it('a trajectory gives the same answers in any order', () => {
  const remotes = createRemotes();
  const packets = stream(lapping, { to: 1.5 * LAP_MS, delay: 1000 });
  const timing = { to: 1.5 * LAP_MS + 4000, step: 50 };
  const looking = play(remotes, packets, {
    ...timing,
    each: (now) => now % 500 === 0 && remotes.debugLines(['prediction']),
  });
  expect(looking).toEqual(draw({}, packets, timing));
  expect(mean(errors(between(looking, 1.5 * LAP_MS + 1000), lapping))).toBeLessThan(2);
});

it('two snapshots stamped at nearly the same time leave no wild speed in the route', () => {
  const remotes = createRemotes();
  const fields = (time) => (time === 2000 ? { time: 2099 } : {});
  play(remotes, stream(lapping, { to: 4000, delay: 150, fields }), { to: 4200 });
  const speeds = remotes.routes
    .save()
    .trails.flat()
    .map(([, , , , vx, , vz]) => Math.hypot(vx, vz));
  expect(Math.max(...speeds)).toBeLessThan(30);
});
