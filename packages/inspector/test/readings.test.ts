import { createInterpolator, straightLine } from '@ghostline/core';
import { describe, expect, it } from 'vitest';
import { at, createGame } from './game.js';

const LAST_SNAPSHOT = { predictor: false, convergence: false };
const rowsOf = ({ recorder }) => recorder.toCsv().trim().split('\n').slice(2);

it('reads the rate, jitter and age, and the rate falls in a silence', () => {
  const game = createGame();
  game.drive(5000, (time) => at(time % 200 === 50 ? time - 20 : time));
  expect(game.read()).toMatchObject({ rate: 10, jitter: 20, age: 160, hasSharedClock: true, warnings: [] });
  game.play(3000);
  expect(game.read().rate).toBeLessThan(3);
});

it('reads jitter from the gaps when there is no time', () => {
  const game = createGame({}, { latency: 50 });
  for (const now of [0, 100, 200, 330, 400, 500]) game.remotes.receive('a', { position: [now, 0] }, now);
  expect(game.read()).toMatchObject({ rate: 10, jitter: 12, hasSharedClock: false });
});

describe('the error', () => {
  // Drawn at its last snapshot, an entity trails by its latency and, on average, by the 45 ms since that came.
  it.each([
    ['a shared clock', {}, at],
    ['ticks', { timeUnit: 50 }, (time) => ({ ...at(time), time: time / 50 })],
    ['the sender’s clock', { latency: 50 }, (time) => ({ ...at(time), time: time + 1e9 })],
    ['no time', { latency: 50 }, (time) => ({ position: at(time).position })],
    ['a wrapping world', { wrap: { x: [0, 8] } }, (time) => ({ time, position: [((time + 800) / 100) % 8, 0] })],
  ])('is the distance to the truth with %s', (_, options, make) => {
    const game = createGame({ latency: 200 }, { ...LAST_SNAPSHOT, ...options });
    game.drive(6000, make);
    expect(game.read().error).toBeCloseTo(2.95, 1);
  });

  it('uses the snapshots that the added link lost', () => {
    const game = createGame({}, { ...LAST_SNAPSHOT });
    game.drive(100);
    game.setLink({ loss: 1 });
    game.drive(2000);
    expect(game.read().error).toBeCloseTo(10, -0.3);
  });

  it('cannot see a latency option that is wrong', () => {
    const game = createGame({}, { latency: 0, predictor: straightLine() });
    game.drive(8000, (time) => ({ position: at(time).position }));
    expect(game.read()).toMatchObject({ error: expect.closeTo(0, 1), hasSharedClock: false });
    expect(79.9 - game.remotes.pose('a').position.x).toBeCloseTo(0.5, 1);
  });

  it('is how far an interpolated entity trails', () => {
    const game = createGame({}, { delay: 300 }, createInterpolator);
    game.drive(6000);
    expect(game.read().error).toBeCloseTo(3, 1);
  });

  it('leaves out a teleport that had yet to arrive', () => {
    const game = createGame({ latency: 300 }, LAST_SNAPSHOT);
    game.drive(3000, (time) => ({ time, position: [time < 1550 ? 0 : 500, 0], teleport: time === 1550 }));
    expect(game.read().error).toBe(0);
  });
});

it('scores a rider in its parent’s frame, marks it in the world, and leaves it out of the recording', () => {
  const game = createGame({}, LAST_SNAPSHOT);
  game.play(1000, (time) => {
    game.remotes.receive('lift', { ...at(time), rotation: Math.PI / 2 }, time);
    game.remotes.receive('a', { time, position: [0, 0, 2], parent: 'lift' }, time);
  });
  expect(game.read().error).toBeCloseTo(0);
  expect(game.probe.markers()[1].snapshot).toEqual({ x: expect.closeTo(11), y: 0, z: expect.closeTo(0) });
  expect(rowsOf(game).filter((row) => !row.endsWith('"lift"'))).toEqual([]);
});

it('marks the last snapshot that has come through, beside the pose', () => {
  const game = createGame({ latency: 200 }, { predictor: straightLine() });
  game.drive(3000);
  const [{ id, snapshot, pose }] = game.probe.markers();
  expect([id, snapshot.x, pose.x]).toEqual(['a', 26.5, expect.closeTo(29.9, 1)]);
});

describe('warnings', () => {
  it('gives core’s to each entity that causes them, though the game hears of each cause once', () => {
    const game = createGame({ latency: 100 });
    game.play(1500, (now) => {
      for (const id of ['a', 'b']) game.remotes.receive(id, { position: [now, 0] }, now);
      game.remotes.receive('c', at(now), now);
    });
    const { entities, warnings } = game.probe.report();
    expect(entities.map((entity) => entity.warnings)).toEqual([
      [expect.stringContaining('"a" have no "time"')],
      [expect.stringContaining('"b" have no "time"')],
      [],
    ]);
    expect([warnings, game.warnings.length]).toEqual([[], 1]);
  });

  it.each([
    [/stale/, (game) => [game.drive(500), game.play(5000)]],
    [/before their "time"/, (game) => game.drive(1000, (time) => at(time + 400))],
    [/late or repeated/, (game) => game.drive(2000, (time) => at(time - (time % 200)))],
  ])('notices %s', (warning, play) => {
    const game = createGame();
    play(game);
    expect(game.read().warnings).toEqual([expect.stringMatching(warning)]);
  });

  it('lets an entity rest if it sends only on change', () => {
    const game = createGame({}, { sendsOnChange: true });
    game.drive(500);
    game.play(5000);
    expect(game.read().warnings).toEqual([]);
  });

  it('notices that update is not called, until it is', () => {
    const game = createGame();
    game.drive(3000, at, null);
    expect(game.probe.report().warnings).toEqual([expect.stringContaining('update is not being called')]);
    game.drive(100);
    expect(game.probe.report().warnings).toEqual([]);
  });
});

describe('the recording', () => {
  it('holds what the added link lost, in ms and per second', () => {
    const game = createGame({ loss: 1 }, { timeUnit: 50, velocityUnit: 50 });
    game.drive(200, (time) => ({ ...at(time), time: time / 50, velocity: [0.5, 0], rotation: 1 }));
    expect(rowsOf(game)).toEqual(['-50,-0.5,0,0,10,0,0,,,,,1,1,"a"', '50,0.5,0,0,10,0,0,,,,,1,,"a"']);
  });

  it('puts senders with clocks of their own, or none, on the game’s', () => {
    const game = createGame({}, { latency: 50 });
    game.play(200, (now) => {
      game.remotes.receive('a', { time: 1e12 + now, position: [0, 0] }, now);
      game.remotes.receive('b', { position: [0, 0] }, now);
    });
    expect(rowsOf(game).map((row) => row.split(',')[0])).toEqual(['0', '0', '100', '100']);
  });

  it('marks a wrap and a new life as teleports', () => {
    const game = createGame({}, { wrap: { x: [0, 10] } });
    const xs = [8, 9, 0.5, 1, 2, 3];
    game.play(600, (time) => {
      if (time === 400) game.remotes.despawn('a', 350);
      game.remotes.receive('a', { time, position: [xs[time / 100], 0] }, time);
    });
    expect(rowsOf(game).map((row) => row.split(',')[12])).toEqual(['1', '', '1', '', '1', '']);
  });
});
