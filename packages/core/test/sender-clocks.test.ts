import { describe, expect, it } from 'vitest';
import { createInterpolator, createRemotes, straightLine } from '../src/index.js';
import { at, between, errors, frameAt, least, listening, most, play, steps } from './support/play.js';

const car = (time) => [time / 50, 0, 0];

/** A packet each 100 ms of real time, 80 ms on its way. `snapshotAt` gives undefined for none. */
const sent = (to, snapshotAt) =>
  Array.from({ length: to / 100 }, (_, i) => ({ arrivedAt: 100 * i + 80, snapshot: snapshotAt(100 * i) })).filter(
    ({ snapshot }) => snapshot,
  );

/** A game whose own time, at each real time, is `gameTime`. */
const stamped = (gameTime) => (time) => ({ time: gameTime(time), position: car(gameTime(time)) });
const paused = (from, ms) => (time) => time - Math.min(Math.max(0, time - from), ms);
const paced = (from, to, pace) => (time) => time + (pace - 1) * Math.min(Math.max(0, time - from), to - from);

describe.each([
  ['the default predictor', () => createRemotes({ latency: 80 }), [0, 0]],
  ['a straight line', () => createRemotes({ latency: 80, predictor: straightLine() }), [0, 0]],
  ['an interpolator', () => createInterpolator(), [180, 400]],
])('under %s', (_, create, [shortest, longest]) => {
  /** How far it is ever drawn from where it was, between the shortest and the longest delay ago. */
  function worstFrom(since, snapshotAt, gameTime = (time) => time, to = since + 6000) {
    const frames = play(create(), sent(to, snapshotAt), { to });
    const xAt = (time) => car(gameTime(time))[0];
    return most(
      between(frames, since).map(({ time, x }) => Math.max(x - xAt(time - shortest), xAt(time - longest) - x)),
    );
  }

  describe.each([400, 1200, 4000, 30_000])('a pause of %i ms', (ms) => {
    const gameTime = paused(4000, ms);
    it('passes, if the game goes on sending', () => {
      expect(worstFrom(5500 + ms, stamped(gameTime), gameTime)).toBeLessThan(2);
    });

    it('passes, if it sends nothing', () => {
      const snapshotAt = (time) => (time > 4000 && time <= 4000 + ms ? undefined : stamped(gameTime)(time));
      expect(worstFrom(5500 + ms, snapshotAt, gameTime)).toBeLessThan(2);
    });
  });

  it.each([0.1, 0.25, 0.5, 0.8, 2])('a game at %f of its pace is followed, and so is its return', (pace) => {
    const gameTime = paced(4000, 10_000, pace);
    expect(worstFrom(5500, stamped(gameTime), gameTime, 10_000)).toBeLessThan(2);
    expect(worstFrom(11_500, stamped(gameTime), gameTime)).toBeLessThan(2);
  });

  it.each([-150, -500, -3000, -8000, -1e9, 150, 500, 3000, 8000, 1e9])(
    'a new owner, whose clock is %i ms off, is followed',
    (offset) => {
      const snapshotAt = (time) => ({ time: time + (time < 4000 ? 0 : offset), position: car(time) });
      expect(worstFrom(5500, snapshotAt)).toBeLessThan(2);
    },
  );

  it('a server that restarts from zero is followed', () => {
    const snapshotAt = (time) => {
      if (time < 4000 || time >= 7000) return { time: time < 4000 ? 1e6 + time : time - 7000, position: car(time) };
    };
    expect(worstFrom(8500, snapshotAt)).toBeLessThan(2);
  });

  it('one wild time changes nothing', () => {
    for (const wild of [-1e7, 1e7]) {
      expect(worstFrom(2000, (time) => ({ time: time === 4000 ? wild : time, position: car(time) }))).toBeLessThan(0.5);
    }
  });

  it('an entity that comes back in range appears there', () => {
    const walker = (time) => (time <= 3000 ? time / 200 : 55 + (time - 13_000) / 200);
    const packets = sent(
      16_000,
      (time) => (time <= 3000 || time >= 13_000) && { time, position: [walker(time), 0, 0] },
    );
    const frames = play(create(), packets, { to: 16_000 });
    expect(frames.filter(({ x }) => x > 26 && x < 54)).toEqual([]);
    expect(frameAt(frames, 13_400).x).toBeGreaterThan(54);
  });
});

it('holds a car near where it paused, if the game goes on sending', () => {
  const frames = play(createRemotes({ latency: 80 }), sent(8000, stamped(paused(4000, 4000))), { to: 8000 });
  expect(most(errors(between(frames, 5500), () => car(4000)))).toBeLessThan(2);
});

it('does not take a lag spike for a pause', () => {
  const packets = sent(
    10_000,
    stamped((time) => time),
  );
  for (const packet of packets.slice(40, 52)) packet.arrivedAt = 5280;
  const frames = between(play(createRemotes({ latency: 80 }), packets, { to: 10_000 }), 1000);
  expect(most(errors(frames, car))).toBeLessThan(1);
  expect(least(steps(frames))).toBeGreaterThan(0);
});

describe('units', () => {
  const TICK = 1000 / 60;
  function run(snapshotAt, options) {
    const { remotes, warnings } = listening({ latency: 80, ...options });
    const frames = play(remotes, sent(8000, snapshotAt), { to: 8000 });
    return { remotes, warnings, error: most(errors(between(frames, 2000), car)) };
  }

  describe.each([
    ['time in seconds', (time) => ({ time: time / 1000 }), /seconds.*"timeUnit"/, { timeUnit: 1000 }],
    ['time in ticks', (time) => ({ time: time / TICK }), /ticks, about 60 a second.*"timeUnit"/, { timeUnit: TICK }],
    [
      'velocity per tick',
      (time) => ({ time, velocity: [1 / 3, 0] }),
      /about 60 ticks.*"velocityUnit"/,
      { velocityUnit: TICK },
    ],
    ['velocity per ms', (time) => ({ time, velocity: [0.02, 0] }), /per ms.*"velocityUnit"/, { velocityUnit: 1 }],
  ])('%s', (_, fields, warning, options) => {
    const snapshotAt = (time) => ({ position: car(time), ...fields(time) });
    it('gets one warning that names the unit', () => {
      expect(run(snapshotAt).warnings).toEqual([expect.stringMatching(warning)]);
    });

    it('is right once the option says so', () => {
      const { warnings, error } = run(snapshotAt, options);
      expect(warnings).toEqual([]);
      expect(error).toBeLessThan(0.1);
    });
  });

  it('tells the moment shown in the unit of the snapshots', () => {
    const { remotes } = run((time) => ({ time: time / 1000, position: car(time) }), { timeUnit: 1000 });
    expect(remotes.shownTime('a')).toBeCloseTo(8);
  });
});

describe('a pooled id', () => {
  function removed() {
    const remotes = createRemotes();
    remotes.receive('a', at(0, 0).snapshot, 250);
    remotes.update(1250);
    remotes.remove('a');
    return remotes;
  }

  it('lives again at once, and keeps out a late packet of its last life', () => {
    const remotes = removed();
    expect(remotes.receive('a', at(900, 9).snapshot, 1300)).toBe('late');
    expect(remotes.receive('a', { ...at(1200, 50).snapshot, teleport: true }, 1450)).toBe('accepted');
    expect(remotes.receive('a', at(950, 9).snapshot, 1460)).toBe('late');
    remotes.update(1500);
    expect(remotes.pose('a').position.x).toBe(50);
  });

  it('keeps out a late teleport of its last life', () => {
    expect(removed().receive('a', { ...at(900, 9).snapshot, teleport: true }, 1300)).toBe('late');
  });
});

it('does not take a run of reordered packets on a shared clock for a new one', () => {
  const remotes = createRemotes();
  const packets = [at(0, 0, 100), at(900, 9, 1000), at(200, 2, 1050), at(300, 3, 1150), at(400, 4, 1250)];
  const receipts = packets.map(({ snapshot, arrivedAt }) => remotes.receive('a', snapshot, arrivedAt));
  expect(receipts.slice(2)).toEqual(['late', 'late', 'late']);
});
