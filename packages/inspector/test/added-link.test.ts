import { createInterpolator, createRemotes, straightLine } from '@ghostline/core';
import { describe, expect, it, vi } from 'vitest';
import { at, createGame, spyingPredictor } from './game.js';

const untimed = (time) => ({ position: at(time).position });
const ownClock = (time) => ({ ...at(time), time: time + 1e9 });
/** How far the pose is behind the truth of the last frame. */
const lagOf = ({ now, remotes }) => (now - 10) / 100 - remotes.pose('a').position.x;

it.each([createRemotes, createInterpolator])('changes no pose or receipt while the link is perfect: %o', (create) => {
  const game = createGame({}, {}, create);
  const plain = create();
  game.play(2000, (now) => {
    const snapshot = { time: now - (now % 700 ? 50 : 250), position: [Math.sin(now / 300), 0, now / 100] };
    expect(game.remotes.receive('a', snapshot, now)).toBe(plain.receive('a', snapshot, now));
    for (const remotes of [plain, game.remotes]) remotes.update(now);
    expect(game.remotes.pose('a')).toEqual(plain.pose('a'));
    for (let ms = 10; ms < 100; ms += 10) plain.update(now + ms);
  });
});

it('adds the latency to the arrival time that the game gave, even through a copied verb', () => {
  const { seen, predictor } = spyingPredictor();
  const game = createGame({ latency: 205 }, { predictor });
  const { receive } = game.remotes;
  expect(receive('a', at(-50), -20)).toBe('accepted');
  game.play(190);
  expect(seen).toEqual([]);
  game.play(10);
  expect(seen.map(({ age }) => age)).toEqual([235]);
});

it('holds snapshots for as long in a game that draws ahead', () => {
  const game = createGame({ latency: 250 });
  game.drive(2000, at, 500);
  // The last frame drew 2,490, when the newest to have come was that of 1,650.
  expect(game.read().age).toBe(840);
});

it('hands over each field as it was, though the game reuses its snapshot', () => {
  class Schema {
    #x = 0;
    velocity = { x: 0, y: 0 };
    acceleration = [0, 0, 0];
    angularVelocity = [0, 0, 0];
    rotation = [0, 0, 0, 1];
    values = { fuel: 0 };
    get position() {
      return { x: this.#x, y: 0 };
    }
    fill(n) {
      this.#x = this.velocity.x = this.acceleration[1] = this.angularVelocity[1] = this.rotation[1] = n;
      this.values.fuel = n;
      return Object.assign(this, { time: 100 * n, teleport: n === 2, data: n });
    }
  }
  const [held, direct] = [{ latency: 400 }, {}].map((link) => {
    const { seen, predictor } = spyingPredictor();
    const game = createGame(link, { predictor, velocityUnit: 500 });
    const schema = new Schema();
    game.play(300, (now) => game.remotes.receive('a', schema.fill(1 + now / 100), now + 100));
    schema.fill(9);
    game.play(1000);
    const { values, data } = game.remotes.pose('a');
    return { seen: seen.map(({ age, rotation, ...rest }) => ({ ...rest, turn: rotation.y.toFixed(9) })), values, data };
  });
  expect(held.seen).toHaveLength(3);
  expect(held).toEqual(direct);
});

it('refuses bad input at once, as the remotes do', () => {
  const { remotes, warnings } = createGame({ latency: 200 });
  const receipts = [
    remotes.receive('a', { position: 'here' }, 0),
    remotes.receive('a', null, 0),
    remotes.receive({}, at(0), 0),
    remotes.receive('a', at(0)),
  ];
  expect([receipts, warnings.length]).toEqual([Array(4).fill('invalid'), 4]);
  expect(() => remotes.update()).toThrow(/draw time/);
});

it('loses the given share over UDP, and none over TCP', () => {
  const rates = ['udp', 'tcp'].map((transport) => {
    const { seen, predictor } = spyingPredictor();
    const game = createGame({ loss: 0.3, transport }, { predictor });
    game.drive(30_000);
    game.play(3000);
    return seen.length / 300;
  });
  expect(rates).toEqual([expect.closeTo(0.7, 1), 1]);
});

it('gives each of 300 entities the whole jitter', () => {
  const game = createGame({ latency: 100, jitter: 30 }, {}, createInterpolator);
  game.play(1500, (now) => {
    for (let id = 0; id < 300; id++) game.remotes.receive(id, at(now), now);
  });
  const jitters = game.probe.report().entities.map(({ jitter }) => jitter);
  // Two draws from ±30 differ by 20 on average.
  expect([jitters.length, jitters.reduce((a, b) => a + b) / 300]).toEqual([300, expect.closeTo(20, -0.3)]);
});

describe('leaving', () => {
  it.each(['remove', 'clear'])('%s is at once, and nothing that was held brings the entity back', (verb) => {
    const game = createGame({ latency: 300 });
    game.drive(1000, untimed);
    game.remotes[verb]('a');
    expect(game.remotes.ids()).toEqual([]);
    game.play(1000);
    expect([game.remotes.ids(), game.probe.report().entities]).toEqual([[], []]);
    game.drive(1000, untimed);
    expect(game.remotes.ids()).toEqual(['a']);
  });

  it('a shot that lives for less than the latency still appears, flies and leaves', () => {
    const events = [];
    const note = (event) => () => events.push([event, game.now]);
    const game = createGame({ latency: 500 }, { latency: 50, onSpawn: note('spawn'), onDespawn: note('despawn') });
    game.drive(300, untimed);
    game.remotes.despawn('a');
    game.play(2000);
    expect(events).toEqual([
      ['spawn', 500],
      ['despawn', 790],
    ]);
    expect([game.remotes.ids(), game.probe.report().entities]).toEqual([[], []]);
  });

  it('never loses a despawn', () => {
    const game = createGame();
    game.drive(500);
    game.setLink({ loss: 1 });
    game.remotes.despawn('a', 500);
    game.play(500);
    expect(game.remotes.ids()).toEqual([]);
  });
});

describe.each([
  ['no time', untimed],
  ['the sender’s clock', ownClock],
])('with a fixed latency option and %s', (_, make) => {
  const lagAfterChange = (raisesLatency) => {
    const game = createGame({}, { latency: 50, predictor: straightLine() });
    game.settings.raisesLatency = raisesLatency;
    game.drive(3000, make);
    game.setLink({ latency: 300 });
    // Two seconds for core to follow, and the four that the error is a mean of.
    game.drive(6000, make);
    return [lagOf(game), game.read().error];
  };

  it('raises that option to match', () => expect(lagAfterChange(true)).toEqual(Array(2).fill(expect.closeTo(0, 0.7))));
  it('or shows the entity trailing', () =>
    expect(lagAfterChange(false)).toEqual(Array(2).fill(expect.closeTo(3, 0.7))));
});

it('keeps handing over in a hidden tab, each at its own time', () => {
  const { seen, predictor } = spyingPredictor();
  const game = createGame({ latency: 200 }, { predictor });
  game.drive(1000);
  game.drive(20_000, at, null);
  expect(seen.length).toBeGreaterThan(200);
  game.drive(1000);
  expect([seen.length, new Set(seen.map(({ age }) => age))]).toEqual([218, new Set([250])]);
});

it('goes on when the game’s clock is set back', () => {
  const game = createGame({ latency: 200 }, { predictor: straightLine() });
  game.now = 100_000;
  game.drive(1000);
  game.now = 0;
  game.drive(3000);
  expect([game.read().age, game.recorder.size]).toEqual([340, 40]);
});

it('hands over what it held when it is taken off, and then holds and records nothing', () => {
  const latency = vi.fn(() => 50);
  const { seen, predictor } = spyingPredictor();
  const game = createGame({ latency: 1000 }, { predictor, latency });
  game.drive(500);
  game.probe.detach();
  expect(seen.map(({ time }) => time)).toEqual([-50, 50, 150, 250, 350]);
  game.drive(3000);
  expect([seen.length, seen.at(-1).age, game.recorder.size]).toEqual([35, expect.closeTo(50, -1), 5]);
});
