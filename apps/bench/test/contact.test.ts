import { createGame, TICK_LENGTH } from '@ghostline/example-rapier';
import { expect, it } from 'vitest';
import { colyseus } from '../src/contact/colyseus.js';
import { ghostline } from '../src/contact/ghostline.js';
import { score, truePosition, uncontestedHits } from '../src/contact/measure.js';
import { record } from '../src/contact/recording.js';
import { sweep } from '../src/contact/sweep.js';
import { judgeCost, judgeHits, judgeShots, judgeSmoothing } from '../src/contact/targets.js';

const recording = record({ seed: 101, roundTrip: 100, seconds: 3 });

it.each([
  ['Ghostline', ghostline()],
  ['Colyseus', colyseus()],
])('has %s draw the player at the very instant that is scored', (_, client) => {
  const { player, rival } = score([[recording, client(recording, createGame())]]);
  expect(player.error).toBeLessThan(0.002);
  expect(rival.error).toBeGreaterThan(0.002);
});

it.each([
  ['Ghostline', (smoothing) => ghostline({ smoothing })],
  ['Colyseus', colyseus],
])('sweeps %s to the same pictures as a run of its own', (_, create) => {
  const [first, second] = sweep(recording, [create(0), create(200)]);
  expect(second).toEqual(create(200)(recording, createGame()));
  expect(second).not.toEqual(first);
});

it('scores a steady offset as error, and not as roughness', () => {
  const pictures = recording.frames.map(({ drawTime }) => {
    const at = (id) => {
      const position = truePosition(recording.truth, id, drawTime);
      return { position: { ...position, x: position.x + 0.25 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
    };
    return { player: at('blue'), rival: at('orange'), ball: at('ball') };
  });
  expect(score([[recording, pictures]]).rival).toEqual({ error: expect.closeTo(0.25), roughness: expect.closeTo(1) });
  expect(truePosition(recording.truth, 'ball', 9 * TICK_LENGTH).y).toBeCloseTo(
    recording.truth[9].bodies.ball.position.y,
  );
});

it('counts a hit only while the rival keeps away', () => {
  const at = (x) => ({ position: { x, y: 0, z: 0 } });
  const truth = Array.from({ length: 200 }, (_, tick) => ({
    tick,
    bodies: { blue: at(0), ball: at(2), orange: at(tick === 160 ? 6 : 8) },
    effects: tick === 50 || tick === 140 ? [{ key: 'hit blue', tick }] : [],
  }));
  expect(uncontestedHits(truth)).toEqual([50]);
});

it('misses a target that is not reached, or was not measured', () => {
  const result = (error, roughness) => ({ score: { ball: { error, roughness }, rival: { error, roughness } } });
  const hits = (error, overlap) => judgeHits({ hits: { count: 1, error, overlap } });
  const ours = [result(1, 2), result(2, 1)];
  const met = [
    hits(0.1, 0.49),
    judgeShots([0]),
    judgeCost(0.33, 6),
    judgeSmoothing(ours, [result(1, 2), result(2, 1.5)]),
  ];
  const missed = [
    ...[hits(0.11, 0), hits(0, 0.5), hits(Number.NaN, 0), judgeShots([0, 1]), judgeShots([]), judgeCost(0.34, 6)],
    ...[judgeSmoothing(ours, [result(1, 2), result(1.5, 1.5)]), judgeSmoothing(ours, [result(2, 1)])],
  ];
  expect(met.filter(({ holds }) => !holds)).toEqual([]);
  expect(missed.filter(({ holds }) => holds)).toEqual([]);
});
