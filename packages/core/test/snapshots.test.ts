import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  ballistic,
  character,
  createCourse,
  createRemotes,
  interpolation,
  projectile,
  straightLine,
  vehicle,
} from '../src/index.js';
import { lapping, line, STADIUM_POINTS, seeded, velocityOf } from './support/motions.js';
import {
  at,
  between,
  draw,
  errors,
  frameAt,
  listening,
  mean,
  meanError,
  most,
  play,
  positionsOnly,
  stream,
  xs,
} from './support/play.js';

describe('what games send', () => {
  it.each([
    ['an object without z', { x: 1, y: 2 }],
    ['an array', [1, 2]],
    ['a typed array', Float32Array.of(1, 2, 0)],
    ['a vector with a length method', { x: 1, y: 2, z: 0, length: () => 5 }],
    ['a vector with a length property', { x: 1, y: 2, length: Math.hypot(1, 2) }],
  ])('may hold %s, and null for what is absent', (_, position) => {
    const remotes = createRemotes();
    const absent = { time: null, velocity: null, rotation: null, teleport: null };
    expect(remotes.receive('a', { position, ...absent, team: 'red' }, 0)).toBe('accepted');
    expect(remotes.pose('a').position).toEqual({ x: 1, y: 2, z: 0 });
  });

  it('may be positions only', () => {
    const link = { to: 60_000, delay: 500 };
    expect(meanError({}, lapping, { ...link, fields: positionsOnly })).toBeLessThan(1.5 * meanError({}, lapping, link));
  });

  it.each([
    ['the default predictor', {}],
    ['straightLine', { predictor: straightLine() }],
  ])('may be noisy positions, under %s', (_, options) => {
    const random = seeded(3);
    const fields = (time) => ({ velocity: undefined, position: line(time).map((x) => x + 0.2 * (random() - 0.5)) });
    // Running the last two positions on for 0.55 s would miss by about 0.8 m.
    expect(meanError(options, line, { to: 30_000, delay: 500, fields })).toBeLessThan(0.5);
  });

  it('may be nothing while still: the entity sets off again at its true speed', () => {
    const packets = [at(0, 0), at(100, 1), at(200, 2), at(5000, 3), at(5100, 4)];
    const frames = draw({ ...character(), convergence: false }, packets, { to: 5200 });
    expect([4990, 5050, 5200].map((time) => frameAt(frames, time).x)).toEqual([
      2,
      expect.closeTo(3.5, 0),
      expect.closeTo(5, 0),
    ]);
  });

  it('may leave a teleport undeclared', () => {
    const respawning = (time) => [time / 100 + (time >= 2000 ? 500 : 0), 0, 0];
    const frames = draw({}, stream(respawning, { to: 4000, fields: positionsOnly }), { to: 4000 });
    expect(xs(frames).filter((x) => x > 22 && x < 519)).toEqual([]);
    expect(frames.at(-1).x).toBeCloseTo(540, 0);
  });

  it('may hold one wild position, which is soon forgotten', () => {
    const fields = (time) => ({ velocity: undefined, position: time === 2000 ? [1e20, 0, 0] : line(time) });
    const frames = draw({}, stream(line, { to: 5000, fields }), { to: 5000 });
    expect(most(errors(between(frames, 2150), line))).toBeLessThan(2);
  });
});

describe('presets', () => {
  const thrown = (time) => [time / 100, (20 * time) / 1000 - 5 * (time / 1000) ** 2, 0];

  it('vehicle() is the default', () => {
    const packets = stream(lapping, { to: 25_000, delay: 300 });
    expect(draw(vehicle(), packets, { to: 25_000, step: 100 })).toEqual(draw({}, packets, { to: 25_000, step: 100 }));
  });

  it('character() does not turn to face its way', () => {
    const angleUnder = (options) => draw(options, stream(line, { to: 1000 }), { to: 1000 }).at(-1).angle;
    expect([angleUnder(character()), angleUnder(vehicle())]).toEqual([0, expect.closeTo(Math.PI / 2)]);
  });

  it('projectile() flies from one snapshot, nose first', () => {
    const last = draw(projectile({ gravity: [0, -10] }), stream(thrown, { to: 0 }), { to: 3000 }).at(-1);
    expect(last).toMatchObject({ x: expect.closeTo(30), y: expect.closeTo(15), status: 'live' });
    const { x, y, z, w } = last.rotation;
    expect([2 * (x * z + w * y), 2 * (y * z - w * x)]).toEqual([
      expect.closeTo(Math.SQRT1_2),
      expect.closeTo(-Math.SQRT1_2),
    ]);
  });

  it('projectile() takes a sent acceleration over gravity, else estimates it, and teaches no route', () => {
    const sent = stream(thrown, { to: 0, fields: () => ({ acceleration: [0, -2] }) });
    expect(draw(projectile({ gravity: [0, -10] }), sent, { to: 1000 }).at(-1).y).toBeCloseTo(19);
    const remotes = createRemotes(projectile());
    expect(play(remotes, stream(thrown, { to: 1000, fields: positionsOnly }), { to: 3000 }).at(-1).y).toBeCloseTo(15);
    expect(remotes.routes.size).toBe(0);
  });
});

describe('an invalid snapshot', () => {
  const FAULTS = [
    ['position', undefined],
    ['position', [1]],
    ['position', [1, 2, 3, 4]],
    ['position', { x: '1', y: 2 }],
    ['position', { x: 1, y: 2, z: null }],
    ['position', [1e300, 0]],
    ['time', Number.NaN],
    ['time', 5n],
    ['time', 1e15],
    ['velocity', [Infinity, 0]],
    ['acceleration', 9.8],
    ['rotation', { x: 0, y: 1, z: 0, order: 'XYZ' }],
    ['rotation', [0, 1, 0, 'XYZ']],
    ['rotation', [0, 0, 0, 0]],
    ['angularVelocity', Symbol('fast')],
    ['teleport', 'false'],
  ];

  it.each(FAULTS)('with the %s %o is refused with one warning, and leaves no trace', (field, value) => {
    const { remotes, warnings } = listening();
    const packets = stream(lapping, { to: 3000 });
    const each = (now) => {
      if (now < 100 || now % 100 !== 0) return;
      expect(remotes.receive('a', { time: now, position: [9, 9], data: 1, [field]: value }, now)).toBe('invalid');
    };
    const clean = createRemotes();
    expect(play(remotes, packets, { to: 3000, each })).toEqual(play(clean, packets, { to: 3000 }));
    expect(remotes.routes.save()).toEqual(clean.routes.save());
    expect(warnings).toEqual([expect.stringContaining(`"${field}"`)]);
  });

  it('creates no entity, whatever it is', () => {
    const { remotes } = listening();
    const property = fc.property(
      fc.anything({ withBigInt: true, withNullPrototype: true, withTypedArray: true }),
      (junk) => {
        expect(remotes.receive('a', junk, 0)).toBe('invalid');
        expect(remotes.receive('a', { position: junk, teleport: 2 }, 0)).toBe('invalid');
      },
    );
    fc.assert(property, { seed: 1 });
    expect(remotes.receive(undefined, { position: [0, 0] }, 0)).toBe('invalid');
    expect(remotes.receive('a', { position: [0, 0] })).toBe('invalid');
    expect(remotes.ids()).toEqual([]);
  });
});

describe.each([
  ['the default predictor', {}],
  ['a course', { course: createCourse(STADIUM_POINTS, { closed: true, width: 10 }) }],
  ['own clocks in a wrapping world', { latency: 50, wrap: { x: [-50, 200] }, sendsOnChange: true }],
  ['interpolation', { predictor: interpolation() }],
  ['ballistic', { predictor: ballistic(), horizon: Infinity }],
])('hostile numbers, under %s', (_, options) => {
  const number = fc.oneof(
    fc.double(),
    fc.integer({ min: -200, max: 200 }),
    fc.constantFrom(0, 1e30, -1e30, 1e-160, 1e15),
  );
  const vector = fc.tuple(number, number, number);
  const fields = fc.record(
    {
      time: number,
      position: vector,
      velocity: fc.option(vector),
      acceleration: vector,
      rotation: fc.oneof(number, fc.tuple(number, number, number, number)),
      angularVelocity: fc.oneof(number, vector),
      teleport: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  const honest = stream(line, { to: 4000 });
  const undisturbed = draw(options, honest, { to: 4000, step: 50 });

  it('leave poses finite, rotations unit, routes loadable and other entities untouched', () => {
    const property = fc.property(
      fc.array(fc.oneof(fields, fc.constant({})), { minLength: 40, maxLength: 40 }),
      (list) => {
        const { remotes } = listening(options);
        const hostile = list.map((changes, i) => {
          const time = 100 * i;
          const snapshot = { time, position: lapping(time), velocity: velocityOf(lapping, time), ...changes };
          return { id: 'hostile', arrivedAt: time + 50, snapshot };
        });
        const sums = [];
        const sizes = [];
        const each = () => {
          if (!remotes.pose('hostile')) return;
          const { position, velocity, rotation, angle } = remotes.pose('hostile');
          const { age, error, confidence } = remotes.diagnostics('hostile');
          sums.push(mean([...Object.values(position), ...Object.values(velocity), angle, age, error, confidence]));
          sizes.push(Math.abs(Math.hypot(...Object.values(rotation)) - 1));
        };
        expect(play(remotes, [...honest, ...hostile], { to: 4000, step: 50, each })).toEqual(undisturbed);
        expect(sums.filter((sum) => !Number.isFinite(sum))).toEqual([]);
        expect(most(sizes)).toBeLessThan(1e-9);
        createRemotes().routes.load(JSON.stringify(remotes.routes.save()));
      },
    );
    fc.assert(property, { seed: 2, numRuns: 100, endOnFailure: true });
  });
});
