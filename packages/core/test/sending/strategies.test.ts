import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  buildStrategies,
  createRemotes,
  createSender,
  errorThreshold,
  hybridStrategy,
  loadStrategies,
  straightLine,
} from '../../src/index.js';
import { drive, gap, lapAt, SEEDED, sentBy } from './laps.js';

const send = (strategies, states, distance = 1) =>
  sentBy(createSender({ predictor: hybridStrategy({ strategies }), rule: errorThreshold({ distance }) }), states);
const reckoned = (states) =>
  sentBy(createSender({ predictor: straightLine(), rule: errorThreshold({ distance: 1 }) }), states);
const oval = buildStrategies([drive(35_000)]);
const fixture = readFileSync(new URL('../fixtures/strategies-v1.json', import.meta.url), 'utf8');

test('like laps become one closed strategy; another line or pace, another; part of a lap, an open one', () => {
  expect(oval.list).toEqual([{ closed: true, length: expect.closeTo(290.6, 0), duration: expect.closeTo(10_000, -1) }]);
  expect(buildStrategies([drive(25_000), drive(25_000, { wide: 20 }), drive(25_000, { pace: 1.5 })]).list).toHaveLength(
    3,
  );
  expect(buildStrategies([drive(25_000), drive(25_000, { wide: 20 })], { limit: 1 }).list).toHaveLength(1);
  expect(buildStrategies([drive(6000)]).list).toMatchObject([{ closed: false, duration: 6000 }]);
  expect(buildStrategies([[], [lapAt(0)], drive(5000, { pace: 0 })]).list).toEqual([]);
});

test('a cluster is the mean of its members', () => {
  const { list } = buildStrategies([drive(25_000, { wide: 1 }), drive(25_000, { wide: -1 })]);
  expect(list).toHaveLength(1);
  expect(Math.abs(list[0].length - oval.list[0].length)).toBeLessThan(1);
});

test('a jump is never part of a strategy', () => {
  const run = drive(6000).map((state) =>
    state.time < 3000 ? state : { ...state, position: { ...state.position, y: 900 } },
  );
  expect(buildStrategies([run]).list.map(({ length }) => length < 150)).toEqual([true, true]);
});

test('with no strategies, or against their direction, it equals dead reckoning', () => {
  const same = (wide) => {
    expect(send(buildStrategies([]), drive(5000, { wide }))).toEqual(reckoned(drive(5000, { wide })));
    expect(send(oval, drive(5000, { wide, pace: -1 }))).toEqual(reckoned(drive(5000, { wide, pace: -1 })));
  };
  fc.assert(fc.property(fc.integer({ min: 0, max: 9 }), same), { ...SEEDED, numRuns: 8 });
}, 60_000);

test('following a strategy exactly sends only heartbeats, in any unit and plane, over seams and crossings', () => {
  const shape = fc.record({ unit: fc.constantFrom(0.001, 1, 40), flat: fc.boolean(), eight: fc.boolean() });
  const quiet = (options, start) => {
    const states = drive(30_000, options).slice(start, start + 1001);
    const sent = send(buildStrategies([drive(25_000, options)]), states, 0.5 * options.unit);
    expect(sent.map(({ time }) => time - states[0].time)).toEqual([0, 5000, 10_000, 15_000, 20_000]);
  };
  fc.assert(fc.property(shape, fc.nat(499), quiet), SEEDED);
}, 60_000);

test('strategies from route memory save packets, for a slower driver on a wider line too', () => {
  const remotes = createRemotes();
  for (let time = 0; time < 30_000; time += 100) remotes.receive('a', lapAt(time), time);
  const strategies = buildStrategies(remotes.routes);
  expect(buildStrategies(remotes.routes.save()).hash).toBe(strategies.hash);
  const states = drive(30_000, { pace: 0.85, wide: 1 });
  expect(send(strategies, states).length).toBeLessThan(reckoned(states).length / 2);
});

test('a receiver with another set warns once and reckons', () => {
  const warnings = [];
  const predictor = hybridStrategy({ strategies: loadStrategies(fixture) });
  const remotes = createRemotes({ predictor, convergence: false, onWarning: (text) => warnings.push(text) });
  for (const snapshot of send(oval, drive(5000))) remotes.receive('a', snapshot, snapshot.time);
  remotes.update(5000);
  expect(warnings).toEqual([expect.stringContaining(`hash ${oval.hash}`)]);
  expect(remotes.diagnostics('a').model).toBe('reckoning');
  expect(gap(remotes.pose('a').position, lapAt(5000).position)).toBeLessThan(1e-9);
  expect(remotes.receive('a', { ...lapAt(5100), strategy: { id: 'x' } }, 5100)).toBe('invalid');
});

test('version 1 loads and saves unchanged, and a faulty file is refused', () => {
  const saved = JSON.parse(fixture);
  expect(loadStrategies(`\uFEFF${fixture}`).save()).toEqual(saved);
  expect(loadStrategies(saved).list[0]).toEqual({ closed: true, length: 40, duration: 4000 });
  expect(loadStrategies(JSON.stringify(oval.save())).hash).toBe(oval.hash);
  expect(() => loadStrategies(fixture.slice(0, 50))).toThrow(/not JSON/);
  expect(() => loadStrategies({ ...saved, version: 2 })).toThrow(/later Ghostline/);
  expect(() => loadStrategies(fixture.replace('4000', '4001'))).toThrow(/edited or damaged/);
  expect(() => loadStrategies(fixture.replace('4000', '5'))).toThrow(/point 4 of saved strategy 0/);
  expect(() => buildStrategies([[lapAt(5), lapAt(4)]])).toThrow(/time of sample 1 of run 0/);
});
