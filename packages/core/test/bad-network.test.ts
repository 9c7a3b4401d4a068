import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createCourse, createRoutes, interpolation } from '../src/index.js';
import { headingOf, lapping, line, STADIUM_POINTS } from './support/motions.js';
import { between, draw, errors, listening, mean, most, play, stream } from './support/play.js';

const [TROUBLE_ENDS, END] = [4000, 12_000];
/** In ms. */
const NEAREST_LEAP = 2000;
const TIMING = { to: END, step: 50 };

/** The delays of one snapshot's copies: none if it is lost, several if it is duplicated. */
const fate = fc.array(fc.oneof(fc.nat(300), fc.nat(4000)), { maxLength: 3 });
const fates = fc.array(fate, { minLength: TROUBLE_ENDS / 100, maxLength: TROUBLE_ENDS / 100 });

describe.each([
  ['the default predictor', {}],
  ['a course', { course: createCourse(STADIUM_POINTS, { closed: true, width: 10 }) }],
  ['own clocks', { latency: 50 }],
  ['interpolation', { predictor: interpolation() }],
])('under %s', (_, options) => {
  const fields = (time) => ({ rotation: headingOf(lapping, time) });
  const packets = stream(lapping, { to: END, fields });
  const bystander = stream((time) => line(time).map((x) => x + 1000), { to: END });
  const lateError = (frames) => mean(errors(between(frames, END - 1000), lapping));
  const usualError = lateError(draw(options, packets, TIMING));

  const troubled = (delays, id) =>
    packets.flatMap(({ snapshot }, i) =>
      (delays[i] ?? [0]).map((delay) => ({ id, snapshot, arrivedAt: snapshot.time + 50 + delay })),
    );

  it('any order, loss, duplication and delay leaves poses finite and rotations unit, and is got over', () => {
    const property = fc.property(fates, (delays) => {
      const { remotes } = listening(options);
      const frames = play(remotes, troubled(delays), TIMING);
      const sums = frames.map(({ x, y, z, angle, velocity }) => mean([x, y, z, angle, ...Object.values(velocity)]));
      expect(sums.filter((sum) => !Number.isFinite(sum))).toEqual([]);
      expect(most(frames.map(({ rotation }) => Math.abs(Math.hypot(...Object.values(rotation)) - 1)))).toBeLessThan(
        1e-9,
      );
      expect(lateError(frames)).toBeLessThan(1.25 * usualError + 0.5);
      expect(remotes.routes.size).toBeLessThanOrEqual(packets.length);
      createRoutes().load(JSON.stringify(remotes.routes.save()));
    });
    fc.assert(property, { seed: 3, numRuns: 40, endOnFailure: true });
  });

  it('any order, loss, duplication and delay leaves other entities untouched', () => {
    const undisturbed = draw(options, bystander, TIMING);
    const property = fc.property(fates, (delays) => {
      const { remotes } = listening(options);
      expect(play(remotes, [...bystander, ...troubled(delays, 'troubled')], TIMING)).toEqual(undisturbed);
    });
    fc.assert(property, { seed: 4, numRuns: 15, endOnFailure: true });
  });

  it('one snapshot from the far future, even the first, does not freeze its entity', () => {
    const leap = fc.oneof(
      fc.double({ min: 5, max: 30, noNaN: true }).map((power) => 10 ** power),
      fc.integer({ min: NEAREST_LEAP, max: 12_000 }),
      fc.constantFrom(1e308, Infinity),
    );
    const property = fc.property(fc.oneof(fc.constant(0), fc.nat(30)), leap, fc.boolean(), (index, ms, teleport) => {
      const { snapshot, arrivedAt } = packets[index];
      const early = { arrivedAt: arrivedAt - 1, snapshot: { ...snapshot, time: snapshot.time + ms, teleport } };
      const frames = play(listening(options).remotes, [early, ...packets], TIMING);
      // The car covers 12 m or more in a second.
      expect(most(errors(between(frames, arrivedAt + 3000), lapping))).toBeLessThan(usualError + 6);
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });
});
