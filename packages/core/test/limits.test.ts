import { expect, it } from 'vitest';
import { createCodec, createCourse, createRemotes, createRoutes, loadStrategies } from '../src/index.js';
import { hashOf } from '../src/predictors/hybrid-strategy/format.js';

const list = (length, item) => Array.from({ length }, (_, i) => item(i));
const routesOf = (samples) => ({
  format: 'ghostline-routes',
  version: 1,
  trails: [list(samples, (i) => [i, i, 0, 0, 1, 0, 0])],
});

function strategiesOf(count) {
  const strategies = list(count, () => ({ closed: false, points: list(3, (i) => [i, i, 0, 0]) }));
  return { format: 'ghostline-strategies', version: 1, hash: hashOf(strategies), strategies };
}

it('a course takes 1,000,000 points, and no more', () => {
  const points = list(1_000_000, (i) => [i, 0]);
  expect(createCourse(points).length).toBe(999_999);
  points.push([-1, 0]);
  expect(() => createCourse(points)).toThrow('points of a course must be 1000000 at most, but is 1000001');
});

it('saved routes may fill the capacity, and no more', () => {
  const routes = createRoutes();
  routes.load(routesOf(65_536));
  expect(routes.size).toBe(65_536);
  expect(() => routes.load(routesOf(65_537))).toThrow(/"capacity".*65537 or more/);
});

it.each([
  ['routes', routesOf(2), (text) => createRoutes().load(text)],
  ['strategies', strategiesOf(1), loadStrategies],
])('the text of saved %s may have 2²⁸ characters, and no more', (name, saved, load) => {
  const text = JSON.stringify(saved).padEnd(2 ** 28);
  expect(() => load(text)).not.toThrow();
  expect(() => load(`${text} `)).toThrow(`saved ${name} must be 268435456 characters at most, but is 268435457`);
});

it('a file holds 1,024 strategies, and no more', () => {
  expect(loadStrategies(strategiesOf(1024)).list).toHaveLength(1024);
  expect(() => loadStrategies(strategiesOf(1025))).toThrow('1024 at most, but is 1025');
});

it('a batch holds 65,536 snapshots, and no more', () => {
  const codec = createCodec();
  const entries = list(65_537, (id) => ({ id, snapshot: { position: [id, 0] } }));
  const bytes = codec.encodeBatch(entries.slice(1));
  expect(codec.decodeBatch(bytes)).toHaveLength(65_536);
  expect(() => codec.encodeBatch(entries)).toThrow('up to 65536');
  // The lowest byte of the count.
  bytes[2]++;
  expect(() => codec.decodeBatch(bytes)).toThrow('claims 65537 snapshots');
});

it('an encoded message may have 2²⁴ bytes, and no more', () => {
  const codec = createCodec();
  const data = 'x'.repeat(2 ** 24 - 13);
  const bytes = codec.encode({ position: [0, 0], data });
  expect([bytes.length, codec.decode(bytes).data === data]).toEqual([2 ** 24, true]);
  const refusal = '16777217 bytes, over the limit of 16777216';
  expect(() => codec.encode({ position: [0, 0], data: `${data}x` })).toThrow(refusal);
  expect(() => codec.decode(new Uint8Array(2 ** 24 + 1))).toThrow(refusal);
});

it('a world takes 100,000 entities, and another only when one has left', () => {
  const warnings = [];
  const remotes = createRemotes({ predictor: false, onWarning: (message) => warnings.push(message) });
  const join = (id, time = 0) => remotes.receive(id, { time, position: [0, 0] }, time);
  expect(list(100_000, (id) => join(id)).every((receipt) => receipt === 'accepted')).toBe(true);
  expect([join('late'), join('later'), join(7, 100)]).toEqual(['invalid', 'invalid', 'accepted']);
  expect(warnings).toEqual([expect.stringMatching(/"entities" must be under 100000/)]);
  remotes.remove(7);
  expect(join('late', 200)).toBe('accepted');
});
