import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createCourse, createRemotes, createRoutes } from '../src/index.js';
import { LAP_MS, lapping, line, STADIUM_POINTS } from './support/motions.js';
import { at, between, draw, errors, mean, meanError, most, play, stream } from './support/play.js';

/** One lap of `lapping`, saved by format version 1. */
const VERSION_1 = readFileSync(new URL('fixtures/routes-v1.json', import.meta.url), 'utf8');
const FIRST_LAP = { to: LAP_MS - 3000, delay: 1000 };
const cold = meanError({}, lapping, FIRST_LAP);

function taught(motions, to = LAP_MS + 2000, routes = createRoutes()) {
  const packets = motions.flatMap((motion, id) => stream(motion, { to, id }));
  play(createRemotes({ routes }), packets, { to, step: 1000 });
  return routes;
}

describe('one memory for all entities', () => {
  it("improves a car's first lap from the car ahead", () => {
    const ahead = stream((time) => lapping(time + 5000), { ...FIRST_LAP, id: 'ahead' });
    const frames = draw({}, [...ahead, ...stream(lapping, FIRST_LAP)], { to: FIRST_LAP.to, step: 50 });
    expect(mean(errors(between(frames, 7000), lapping))).toBeLessThan(0.3 * cold);
  });

  it.each([0.8, 1.25])('serves a driver at %f of the pace of its teacher', (pace) => {
    const motion = (time) => lapping(time * pace);
    const link = { ...FIRST_LAP, to: FIRST_LAP.to / pace };
    expect(meanError({ routes: taught([lapping]) }, motion, link)).toBeLessThan(0.6 * meanError({}, motion, link));
  });

  it('keeps slow and fast drivers apart', () => {
    const routes = taught([lapping, (time) => lapping(time * 0.6), (time) => lapping(time * 1.5)], 2 * LAP_MS);
    expect(meanError({ routes }, lapping, FIRST_LAP)).toBeLessThan(0.3 * cold);
  });

  it.each([1, -1])('follows the branch of a fork that the entity has taken (%i)', (side) => {
    const branch = (way) => (time) => [time / 50, 0, way * 20 * (1 - Math.cos(Math.max(0, time - 5000) / 1000))];
    const link = { since: 7000, to: 12_000, delay: 1000 };
    const error = meanError({ routes: taught([branch(1), branch(-1)]) }, branch(side), link);
    expect(error).toBeLessThan(0.3 * meanError({}, branch(side), link));
  });

  it('learns long trails from a crowd, and in time from a newcomer to it', () => {
    const lane = (i) => (time) => [time / 100, 0, i * 100];
    const crowd = Array.from({ length: 40 }, (_, id) => stream(lane(id), { to: 150_000, interval: 100, id }));
    const remotes = createRemotes();
    for (const [i, { arrivedAt }] of crowd[0].entries()) {
      for (const [id, packets] of crowd.entries()) remotes.receive(id, packets[i].snapshot, arrivedAt);
    }
    const { trails } = remotes.routes.save();
    expect(mean(trails.map((rows) => rows.length))).toBeGreaterThan(300);
    expect(new Set(trails.map((rows) => rows[0][3])).size).toBe(40);
  });
});

describe('what is learned', () => {
  const longestStep = ({ trails }) =>
    most(trails.flatMap((rows) => rows.slice(1).map((row, i) => row[1] - rows[i][1])));

  it.each([true, undefined])('never holds a jump (teleport: %s)', (teleport) => {
    const jumping = (time) => [time / 100 + (time >= 2000 ? 500 : 0), 0, 0];
    const fields = (time) => ({ velocity: [10, 0], teleport: time === 2000 ? teleport : undefined });
    const remotes = createRemotes();
    play(remotes, [...stream(jumping, { to: 4000, fields }), at(1950, 19.5, 2100)], { to: 4100 });
    expect(remotes.routes.save().trails).toHaveLength(2);
    expect(longestStep(remotes.routes.save())).toBeCloseTo(1);
  });

  it('holds nothing of an entity that stands still', () => expect(taught([() => [1, 2, 3]]).size).toBe(0));

  it('stays within the cap, forgetting the oldest', () => {
    const routes = taught([line], 60_000, createRoutes({ capacity: 256 }));
    const [rows] = routes.save().trails;
    expect([routes.size, rows.length]).toEqual([256, 256]);
    expect(rows.at(-1)[1] - rows[0][1]).toBeCloseTo(255);
    expect(rows.at(-1)[1]).toBeGreaterThan(595);
  });

  it('still serves after the cap has been reached many times over', () => {
    const link = { since: 7 * LAP_MS, to: 8 * LAP_MS, delay: 1000 };
    expect(meanError({ routes: createRoutes({ capacity: 300 }) }, lapping, link)).toBeLessThan(0.3 * cold);
  });

  it('outlasts its entities, but not routes.clear()', () => {
    const routes = taught([lapping]);
    createRemotes({ routes }).clear();
    expect(routes.size).toBeGreaterThan(200);
    routes.clear();
    expect([routes.size, routes.save().trails]).toEqual([0, []]);
    expect(meanError({ routes }, lapping, FIRST_LAP)).toBe(cold);
  });

  it('holds nothing of the old level after a change of course', () => {
    const remotes = createRemotes();
    play(remotes, stream(line, { to: 3000 }), { to: 3050 });
    remotes.routes.clear();
    remotes.configure({ course: createCourse(STADIUM_POINTS) });
    expect(remotes.routes.size).toBe(0);
  });
});

describe('saved routes', () => {
  it('of version 1 make a first lap warm, as text or as data', () => {
    for (const saved of [VERSION_1, `\uFEFF${VERSION_1}`, JSON.parse(VERSION_1)]) {
      const routes = createRoutes();
      routes.load(saved);
      expect(routes.save()).toEqual(JSON.parse(VERSION_1));
      expect(meanError({ routes }, lapping, FIRST_LAP)).toBeLessThan(0.3 * cold);
    }
  });

  it('predict as the memory that saved them does', () => {
    const [original, routes] = [taught([lapping]), createRoutes()];
    routes.load(JSON.stringify(original.save()));
    expect(meanError({ routes }, lapping, FIRST_LAP)).toBeCloseTo(
      meanError({ routes: original }, lapping, FIRST_LAP),
      3,
    );
  });

  const file = (...trails) => ({ format: 'ghostline-routes', version: 1, trails });
  const row = (time) => [time, 0, 0, 0, 1, 0, 0];

  it.each([
    ['cut short', VERSION_1.slice(0, 500), /not JSON/],
    ['empty', '', /not JSON/],
    ['of another kind', '{"points":[]}', /routes\.save\(\)/],
    ['of a later version', { ...file(), version: 2 }, /later Ghostline.*2/],
    ['without trails', { ...file(), trails: null }, /trails/],
    ['with a short sample', file([row(0)], [row(0), [1, 2]]), /sample 1 of saved trail 1/],
    ['with a null', file([row(null)]), /sample 0 of saved trail 0/],
    ['out of order', file([row(5), row(5)]), /later than the sample before/],
    ['too large', file(Array.from({ length: 257 }, (_, i) => row(i))), /"capacity".*257/],
  ])('that are %s are refused by cause, and change nothing', (_, saved, message) => {
    const routes = taught([line], 2000, createRoutes({ capacity: 256 }));
    const before = routes.save();
    expect(() => routes.load(saved)).toThrow(message);
    expect(routes.save()).toEqual(before);
  });
});
