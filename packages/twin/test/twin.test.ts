import { createCourse } from '@ghostline/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createTwin, roadAhead } from '../src/index.js';
import { bare, exact, perfect, play } from './game.js';

const GOAL = 20;
const states = play(GOAL);

function heardUpTo(last, model = perfect, options = {}) {
  const twin = createTwin(model, options);
  for (let tick = 0; tick <= last; tick++) twin.observe(1, tick, states[tick], GOAL);
  return twin;
}

describe('a twin', () => {
  it('gives back the state that it split, when no engine is present', () => {
    const state = fc.record({ x: fc.double(), v: fc.double(), force: fc.double(), points: fc.nat() });
    fc.assert(
      fc.property(state, (given) => {
        const twin = createTwin(bare);
        twin.observe('a', 0, given);
        expect(twin.predict('a', 3)).toEqual(given);
      }),
    );
  });

  it('runs behaviour, physics and rules in turn, and answers for any tick in any order', () => {
    const twin = heardUpTo(9);
    for (const tick of [79, 10, 40]) expect(twin.predict('1', tick, GOAL)).toEqual(states[tick]);
    expect(states[79].points).toBeGreaterThan(0);
  });

  it('substitutes only the silent, and only up to the limit', () => {
    const twin = heardUpTo(9, perfect, { limit: 5 });
    twin.observe(2, 12, states[12], GOAL);
    expect([9, 10, 14, 15].map((tick) => twin.predict(1, tick, GOAL))).toEqual([
      undefined,
      states[10],
      states[14],
      undefined,
    ]);
    expect(twin.predict(2, 12, GOAL)).toBeUndefined();
    expect(twin.predict('stranger', 12, GOAL)).toBeUndefined();
    twin.remove(1);
    expect(twin.predict(1, 10, GOAL)).toBeUndefined();
  });

  it('gives control back on the first fresh state, and ignores an old one', () => {
    const twin = heardUpTo(9, exact);
    twin.predict(1, 20, GOAL);
    const fresh = { x: -50, v: 0, force: 0, points: 0 };
    expect(twin.observe(1, 21, fresh, GOAL)).toBe(fresh);
    twin.observe(1, 15, states[15], GOAL);
    expect(twin.predict(1, 21, GOAL)).toBeUndefined();
    expect(twin.predict(1, 22, GOAL)).toEqual(fresh);
  });

  it('falls back on a short history, and after a hole that it did not fill', () => {
    const model = { ...exact, behaviour: { history: 4, predict: () => 7, fallback: { predict: () => -7 } } };
    expect(heardUpTo(2, model).predict(1, 30, GOAL).force).toBe(-7);
    const twin = heardUpTo(3, model);
    expect(twin.predict(1, 10, GOAL).force).toBe(7);
    twin.observe(1, 11, states[11], GOAL);
    expect(twin.predict(1, 12, GOAL).force).toBe(7);
    twin.observe(1, 20, states[20], GOAL);
    expect(twin.predict(1, 21, GOAL).force).toBe(-7);
  });

  it.each([Number.NaN, Number.POSITIVE_INFINITY])('falls back on %d, and else holds the message', (bad) => {
    const physics = { predict: () => ({ x: bad, v: 0 }), fallback: exact.physics };
    const twin = heardUpTo(9, { ...exact, behaviour: { predict: () => bad }, physics });
    expect(twin.predict(1, 20, GOAL)).toEqual(heardUpTo(9, exact).predict(1, 20, GOAL));
  });

  it('names a bad argument', () => {
    expect(() => createTwin({})).toThrow("the model's demultiplex");
    expect(() => createTwin({ ...bare, rules: {} })).toThrow("the rules engine's predict");
    expect(() => createTwin(bare, { limit: 0.5 })).toThrow('"limit"');
    expect(() => createTwin(bare, { limits: 5 })).toThrow('no option "limits"');
    expect(() => createTwin(bare).predict(1, 1.5)).toThrow('a tick');
  });
});

describe('divergence', () => {
  function watch(options) {
    const reports = [];
    const distance = (a, b) => Math.abs(a.x - b.x);
    const twin = heardUpTo(9, perfect, {
      divergence: { distance, tolerance: 2, report: (r) => reports.push(r), ...options },
    });
    const hear = (tick, cheat = 0) => twin.observe(1, tick, { ...states[tick], x: states[tick].x + cheat }, GOAL);
    return { twin, reports, hear };
  }

  it.each([
    [1.9, 0],
    [2.1, 1],
  ])('at %d from the end of an outage, once late states reach it, makes %i reports', (cheat, count) => {
    const { twin, reports, hear } = watch();
    for (const tick of [12, 15]) twin.predict(1, tick, GOAL);
    for (let tick = 10; tick < 20; tick++) expect(hear(tick, cheat).x).toBe(states[tick].x + cheat);
    expect(reports).toMatchObject([{ id: '1', tick: 15, ticksAhead: 6, predicted: states[15] }].slice(0, count));
  });

  it('is watched for without an outage, and overrides, only on request', () => {
    for (const [options, count, x] of [
      [{}, 0, states[10].x + 9],
      [{ every: 5 }, 1, states[10].x + 9],
      [{ every: 5, override: true }, 1, states[10].x],
    ]) {
      const { reports, hear } = watch(options);
      expect([hear(10, 9).x, reports.length]).toEqual([x, count]);
    }
  });
});

it('sees the same road wherever the course lies', () => {
  const view = (points, body) => roadAhead(createCourse(points), { ...body, distance: 0, stride: 10 }, 2);
  const north = view(
    [
      [0, 0, 0],
      [0, 0, 10],
      [10, 0, 10],
    ],
    { x: -1, z: 0, heading: 0 },
  );
  const south = view(
    [
      [5, 0, 0],
      [5, 0, -10],
      [-5, 0, -10],
    ],
    { x: 6, z: 0, heading: Math.PI },
  );
  for (const seen of [north, south]) expect(seen).toEqual([1, 0, Math.PI / 2, 0].map((x) => expect.closeTo(x)));
});
