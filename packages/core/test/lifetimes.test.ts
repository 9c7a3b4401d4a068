import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createInterpolator, createRemotes, interpolation, projectile } from '../src/index.js';
import { at, between, least, most, play, steps } from './support/play.js';

const LATENCY = 80;
/** A shot at 40 m/s from `from`, with a snapshot each 100 ms up to `last`. */
const shot = (last, from = 1000, x = 0) =>
  Array.from({ length: (last - from) / 100 + 1 }, (_, i) =>
    at(from + 100 * i, x + 4 * i, from + 100 * i + LATENCY, { velocity: [40, 0, 0] }),
  );

/** Plays packets, and calls `despawn('a', time)` at each `[now, time]`. Returns the events and the frames. */
function run(create, packets, despawns, to = 3000) {
  const events = [];
  let now = 0;
  const note = (kind) => (id) => events.push({ kind, now, x: remotes.pose(id).position.x });
  const remotes = create({ onSpawn: note('spawn'), onDespawn: note('despawn') });
  function skip(time) {
    now = time;
    for (const [when, stamp] of despawns) if (when === now) remotes.despawn('a', stamp);
  }
  return { remotes, events, frames: play(remotes, packets, { to, skip }) };
}

describe.each([
  ['a delay', (options) => createRemotes({ ...options, delay: 200 })],
  ['interpolation()', (options) => createRemotes({ ...options, predictor: interpolation({ delay: 200 }) })],
  ['an interpolator', (options) => createInterpolator({ ...options, delay: 200 })],
])('a shot that is drawn 200 ms back by %s', (_, create) => {
  const LIFE = [
    { kind: 'spawn', now: 1200, x: expect.closeTo(0) },
    { kind: 'despawn', now: 1700, x: expect.closeTo(20, 0) },
  ];

  it.each([1500, 1400])('appears at 0 m and leaves at 20 m, with its last snapshot at %i', (last) => {
    const { events, remotes } = run(create, shot(last), [[1580, 1500]]);
    expect(events).toEqual(LIFE);
    expect(remotes.ids()).toEqual([]);
  });

  it('does the same if the despawn overtakes its first snapshot, or is repeated', () => {
    expect(run(create, shot(1500), [[1000, 1500]]).events).toEqual(LIFE);
    expect(
      run(create, shot(1500), [
        [1580, 1500],
        [1680, 1500],
        [1800, 1500],
      ]).events,
    ).toEqual(LIFE);
  });

  it('is not brought back by a late packet', () => {
    expect(run(create, [...shot(1500), at(1450, 18, 1900)], [[1580, 1500]]).events).toEqual(LIFE);
  });

  it('lives again under the same id, before its last life has been drawn to its end', () => {
    const despawns = [
      [1580, 1500],
      [1900, 1500],
      [2080, 2000],
    ];
    const { events, frames } = run(create, [...shot(1500), ...shot(2000, 1600, 500)], despawns);
    expect(events).toEqual([
      ...LIFE,
      { kind: 'spawn', now: 1800, x: 500 },
      { kind: 'despawn', now: 2200, x: expect.closeTo(516) },
    ]);
    expect(frames.filter(({ x }) => x > 21 && x < 500)).toEqual([]);
  });
});

describe('a lifetime', () => {
  it('begins and ends on arrival, for an entity that is drawn at the present', () => {
    const { events } = run(createRemotes, shot(1500), [[1580, 1500]]);
    expect(events.map(({ kind, now }) => [kind, now])).toEqual([
      ['spawn', 1080],
      ['despawn', 1580],
    ]);
  });

  it('has both its ends, if it is over before it is drawn', () => {
    const { events } = run(createRemotes, shot(1000), [[1080, 1020]]);
    expect(events.map(({ kind }) => kind)).toEqual(['spawn', 'despawn']);
  });

  it('ends under an adaptive delay, long after the last snapshot', () => {
    const { events } = run(createInterpolator, shot(1500), [[2480, 2400]]);
    expect(events[1].now).toBeGreaterThan(2480);
    expect(events[1].now).toBeLessThan(2800);
  });

  it('ends after the newest snapshot is drawn, when nothing has a time', () => {
    const packets = shot(2500).map(({ arrivedAt, snapshot }) => ({
      arrivedAt,
      snapshot: { position: snapshot.position },
    }));
    const { events } = run(createInterpolator, packets, [[2580, undefined]], 4000);
    expect(events[1].x).toBeCloseTo(60, 0);
  });

  it('counts in the unit of the snapshots', () => {
    const packets = shot(1500).map(({ arrivedAt, snapshot }) => ({
      arrivedAt,
      snapshot: { ...snapshot, time: snapshot.time / 1000 },
    }));
    const { events } = run((options) => createRemotes({ ...options, delay: 200, timeUnit: 1000 }), packets, [
      [1580, 1.5],
    ]);
    expect(events[1].now).toBe(1700);
  });

  it('ends at once on `remove`, once, even if the listener removes it again', () => {
    const left = [];
    const remotes = createRemotes({ onDespawn: (id) => [left.push(id), remotes.remove(id)] });
    play(remotes, shot(1100), { to: 1200 });
    remotes.receive('never drawn', { position: [0, 0] }, 1200);
    remotes.clear();
    expect(left).toEqual(['a']);
  });

  it('warns of a time that is no number, and ends now', () => {
    const warnings = [];
    const { events } = run(
      (options) => createRemotes({ ...options, onWarning: (text) => warnings.push(text) }),
      shot(1500),
      [[1600, 'soon']],
    );
    expect(warnings).toEqual([expect.stringContaining('"soon"')]);
    expect(events[1].now).toBe(1600);
  });
});

describe.each([
  ['a shared clock', {}, 0],
  ['no shared clock, and a delay for everything else', { latency: LATENCY, delay: 200 }, LATENCY],
])('a predicted spawn, with %s', (_, options, uplink) => {
  function fire(packets, each) {
    const events = [];
    const remotes = createRemotes({
      ...projectile(),
      ...options,
      onSpawn: () => events.push('spawn'),
      onDespawn: () => events.push('despawn'),
    });
    function skip(now) {
      if (now === 1000) remotes.predictSpawn('a', { position: [0, 0, 0], velocity: [40, 0, 0] });
    }
    return { events, frames: play(remotes, packets, { to: 2500, skip, each: (now) => each?.(now, remotes) }) };
  }

  it("is drawn in the frame of its key, and becomes the server's with no jump or double", () => {
    const { events, frames } = fire(shot(2400 + uplink, 1100 + uplink, 4));
    expect(frames[0]).toMatchObject({ time: 1000, x: 0.4 });
    expect(events).toEqual(['spawn']);
    expect(least(steps(frames))).toBeGreaterThan(0.15);
    expect(most(steps(frames))).toBeLessThan(0.45);
    expect(frames.at(-1).x).toBeCloseTo((1500 - uplink) / 25);
  });

  it('goes away when it is refused', () => {
    const { events, frames } = fire([], (now, remotes) => now === 1160 && remotes.despawn('a'));
    expect(events).toEqual(['spawn', 'despawn']);
    expect(between(frames, 1170)).toEqual([]);
  });

  it('goes away when nothing comes', () => {
    const { events, frames } = fire([]);
    expect(events).toEqual(['spawn', 'despawn']);
    expect(frames.at(-1).time).toBe(1990);
  });
});

it.each([createRemotes, createInterpolator])(
  'pairs each spawn with a despawn, and stays finite, whatever is called: %o',
  (create) => {
    const id = fc.constantFrom('a', 'b', 'c');
    const lag = fc.option(fc.integer({ min: -100, max: 600 }), { nil: undefined });
    const call = fc.record({
      verb: fc.constantFrom('receive', 'receive', 'receive', 'receive', 'despawn', 'remove', 'override', 'release'),
      id,
      parent: fc.option(id, { nil: undefined, freq: 2 }),
      lag,
      wait: fc.nat(150),
      x: fc.integer({ min: -50, max: 50 }),
      teleport: fc.constantFrom(false, false, true),
    });
    const held = { position: { x: 1, y: 2, z: 3 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
    fc.assert(
      fc.property(fc.array(call, { minLength: 30, maxLength: 80 }), fc.constantFrom(0, 200, 'auto'), (calls, delay) => {
        const alive = new Set();
        const remotes = create({
          delay,
          onWarning() {},
          onSpawn: (id) => expect(!alive.has(id) && alive.add(id)).toBeTruthy(),
          onDespawn: (id) => expect(alive.delete(id)).toBe(true),
        });
        let now = 1000;
        for (const { verb, id, parent, lag, wait, x, teleport } of calls) {
          now += wait;
          const time = lag === undefined ? undefined : now - lag;
          if (verb === 'receive')
            remotes.receive(id, { time, parent, teleport, position: [x, 0], rotation: x, values: { x } }, now);
          else if (verb === 'despawn') remotes.despawn(id, time);
          else if (verb === 'remove') remotes.remove(id);
          else remotes.override(id, verb === 'override' ? () => held : undefined);
          remotes.update(now);
          remotes.debugLines();
          for (const { position, velocity, angle, values } of [...alive].map(remotes.pose)) {
            expect(Math.abs(position.x + position.z + velocity.x + angle + (values.x ?? 0))).toBeLessThan(Infinity);
          }
        }
        remotes.clear();
        expect([...alive, ...remotes.ids()]).toEqual([]);
      }),
      { seed: 1, numRuns: 200 },
    );
  },
);

describe('a despawn', () => {
  const kinds = ({ events }) => events.map(({ kind }) => kind);
  const delayed = (options) => createRemotes({ ...options, delay: 200 });

  it('takes in a last snapshot whose time a codec has rounded up', () => {
    expect(kinds(run(delayed, shot(1500), [[1500, 1499.6]]))).toEqual(['spawn', 'despawn']);
  });

  it('with no time is not put off by being repeated', () => {
    const repeats = [1580, 1680, 1760].map((now) => [now, undefined]);
    expect(run(delayed, shot(1500), repeats).events[1].now).toBe(1700);
  });

  it("with a time from another clock than the entity's takes effect as if it had none", () => {
    const untimed = shot(1500).map(({ arrivedAt, snapshot }) => ({
      arrivedAt,
      snapshot: { position: snapshot.position },
    }));
    expect(kinds(run(createInterpolator, untimed, [[1580, 1.7e12]]))).toEqual(['spawn', 'despawn']);
    expect(kinds(run(delayed, shot(1500), [[1580, -1e5]]))).toEqual(['spawn', 'despawn']);
  });

  it('of an id that never came is forgotten', () => {
    expect(kinds(run(delayed, shot(21_000, 20_000), [[100, 20_500]], 22_000))).toEqual(['spawn']);
  });

  it("leaves a pooled id's next life the options that were set for it", () => {
    const remotes = delayed();
    const each = (now) => now === 1690 && remotes.configure('a', projectile());
    play(remotes, [...shot(1500), ...shot(2000, 1600)], {
      to: 2000,
      each: (now) => [now === 1580 && remotes.despawn('a', 1500), each(now)],
    });
    remotes.configure({ horizon: 900 });
    expect(remotes.diagnostics('a').model).toBe('ballistic');
  });
});

it.each([createRemotes, createInterpolator])('lets a sender in that starts again after `clear`: %o', (create) => {
  const remotes = create({ latency: 50 });
  remotes.receive('a', { time: 8000, position: [0, 0] }, 0);
  remotes.clear();
  const receipts = [0, 100, 200].map((time) => remotes.receive('a', { time, position: [0, 0] }, 1000 + time));
  expect(receipts).toEqual(['late', 'late', 'accepted']);
});

describe('a predicted spawn', () => {
  function fired(options, snapshot) {
    const remotes = createRemotes(options);
    remotes.update(1000);
    remotes.predictSpawn('a', snapshot);
    remotes.update(1500);
    return remotes;
  }

  it("flies by its entity's options and the world's units", () => {
    const collide = (_from, to) => (to.x = Math.min(to.x, 5));
    const options = { ...projectile({ gravity: [0, -10, 0] }), velocityUnit: 100, collide };
    const { x, y, z } = fired(options, { position: [0, 10, 0], velocity: [2, 0, 1] }).pose('a').position;
    expect([x, y, z]).toEqual([5, 8.75, 5].map((value) => expect.closeTo(value)));
  });

  it('stays gone if its despawn overtakes its first snapshot', () => {
    const remotes = fired({}, { position: [0, 0] });
    remotes.despawn('a', 1400);
    expect(remotes.receive('a', { time: 1350, position: [0, 0] }, 1510)).toBe('late');
  });

  it('needs a new id', () => {
    expect(() => fired({}, { position: [0, 0] }).predictSpawn('a', { position: [0, 0] })).toThrow(/not in use/);
  });
});

describe('an override', () => {
  it("takes the forms that a snapshot does, and leaves the snapshots' values showing", () => {
    const remotes = createRemotes();
    remotes.override('a', (time) => ({ position: [time / 100, 2], rotation: 1 }));
    play(remotes, [at(0, 0, 0, { values: { hp: 100 } }), at(100, 0, 100, { values: { hp: 5 } })], { to: 1000 });
    expect(remotes.pose('a')).toMatchObject({
      position: { x: 10, y: 2, z: 0 },
      velocity: { x: expect.closeTo(10) },
      angle: expect.closeTo(1),
      values: { hp: 5 },
    });
  });

  it('that gives no position is named', () => {
    const remotes = createRemotes();
    remotes.override('a', () => ({ x: 1, y: 2 }));
    expect(() => remotes.update(0)).toThrow(/the pose of an override/);
  });
});
