import { describe, expect, it } from 'vitest';
import {
  createCodec,
  createInterpolator,
  createPoseHistory,
  createRemotes,
  createSender,
  errorThreshold,
  straightLine,
} from '../src/index.js';
import { between, errors, gap, listening, most, play, positionsOnly, stream } from './support/play.js';

/** Up and down at 2 m/s, turning each 1.5 s. */
const lift = (time) => [10, Math.abs(((time / 500) % 6) - 3), 0];
const ferry = (time) => [time / 100, 0, 0];
const link = { to: 8000, delay: 80 };
const carrier = (motion, more) => stream(motion, { ...link, id: 'lift', fields: positionsOnly, ...more });

/** Packets of the entity 'a', in the frame of `parentAt(time)`, which is 'lift' or undefined. */
function rider(motion, parentMotion, parentAt = () => 'lift') {
  function fields(time) {
    const parent = parentAt(time);
    const position = motion(time).map((x, axis) => (parent ? x - parentMotion(time)[axis] : x));
    return { parent, position, velocity: undefined };
  }
  return stream(motion, { ...link, fields });
}
const jumps = (frames) => frames.slice(1).map((frame, i) => gap(frame, [frames[i].x, frames[i].y, frames[i].z]));

describe.each([
  ['prediction', (options) => createRemotes(options), 0],
  ['a delay', (options) => createRemotes({ ...options, delay: 250 }), 250],
  ['an interpolator', (options) => createInterpolator({ ...options, delay: 250 }), 250],
])('a rider, under %s', (_, create, delay) => {
  it('keeps its feet on a lift, whichever is received first', () => {
    const remotes = create();
    const offsets = [];
    const each = () =>
      remotes.pose('a') && offsets.push(Math.abs(remotes.pose('a').position.y - remotes.pose('lift').position.y - 1));
    const standing = (time) => [10, lift(time)[1] + 1, 0];
    play(remotes, [...rider(standing, lift), ...carrier(lift)], { to: 8000, each });
    expect(offsets.length).toBeGreaterThan(700);
    expect(most(offsets)).toBeLessThan(1e-6);
  });

  it('boards and leaves with no jump or halt', () => {
    const walker = (time) => [time / 100, 0, time / 500];
    const parentAt = (time) => (time >= 3000 && time < 5000 ? 'lift' : undefined);
    const frames = between(play(create(), [...carrier(ferry), ...rider(walker, ferry, parentAt)], { to: 8000 }), 1500);
    expect(most(errors(frames, (time) => walker(time - delay)))).toBeLessThan(0.05);
    expect(most(frames.map(({ velocity }) => gap(velocity, [10, 0, 2])))).toBeLessThan(0.5);
  });

  it('turns with its parent, and has the velocity of that', () => {
    const turntable = carrier(() => [0, 0, 0], { fields: (time) => ({ rotation: time / 1000, angularVelocity: 1 }) });
    const seated = stream(() => [0, 0, 5], { ...link, fields: () => ({ parent: 'lift', rotation: 0.5 }) });
    const last = play(create(), [...turntable, ...seated], { to: 2000 + delay }).at(-1);
    expect(gap(last, [5 * Math.sin(2), 0, 5 * Math.cos(2)])).toBeLessThan(0.02);
    expect(gap(last.velocity, [5 * Math.cos(2), 0, -5 * Math.sin(2)])).toBeLessThan(0.1);
    expect(last.angle).toBeCloseTo(2.5);
  });

  it('rides on a rider', () => {
    const tray = stream(() => [0, 1, 0], { ...link, id: 'tray', fields: () => ({ parent: 'lift' }) });
    const cup = stream(() => [0, 0, 2], { ...link, fields: () => ({ parent: 'tray' }) });
    expect(
      gap(play(create(), [...cup, ...tray, ...carrier(ferry)], { to: 3000 + delay }).at(-1), [30, 1, 2]),
    ).toBeLessThan(0.02);
  });

  it('has the rotation of a frame that its parent only inherits', () => {
    const ship = carrier(() => [0, 0, 0], { fields: () => ({ rotation: Math.PI / 2 }) });
    const tray = stream(() => [0, 0, 0], { ...link, id: 'tray', fields: () => ({ parent: 'lift' }) });
    const cup = stream(() => [1, 0, 0], { ...link, fields: () => ({ parent: 'tray' }) });
    expect(gap(play(create(), [...ship, ...tray, ...cup], { to: 1000 }).at(-1), [0, 0, -1])).toBeLessThan(1e-6);
  });

  it('boards and leaves a parent that has gone round a wrapping world', () => {
    const wrapped = (time) => [(time / 100) % 20, 0, 0];
    const parentAt = (time) => (time >= 3000 && time < 5000 ? 'lift' : undefined);
    const packets = [
      ...carrier(wrapped),
      ...rider(wrapped, wrapped, parentAt).filter(({ arrivedAt }) => arrivedAt > 2200),
    ];
    const frames = between(play(create({ wrap: { x: [0, 20] } }), packets, { to: 5900 }), 2800);
    expect(
      most(errors(frames, (time) => wrapped(time - delay)).map((error) => Math.min(error, 20 - error))),
    ).toBeLessThan(0.2);
  });

  it('spawns only when its parent has arrived', () => {
    const spawns = [];
    const remotes = create({ onSpawn: (id) => spawns.push(id) });
    const frames = play(remotes, [...rider(ferry, ferry), ...carrier(ferry, { from: 2000 })], { to: 3000 });
    expect(frames[0]).toMatchObject({ time: 2080, x: 20 });
    expect(spawns.toSorted()).toEqual(['a', 'lift']);
  });

  it('waits where it is for a parent that is late, and then glides on', () => {
    const packets = [
      ...rider(ferry, ferry, (time) => (time >= 3000 ? 'lift' : undefined)),
      ...carrier(ferry, { from: 3500 }),
    ];
    const frames = play(create(), packets, { to: 8000 });
    expect(most(jumps(frames))).toBeLessThan(0.6);
    expect(most(errors(between(frames, 5500), (time) => ferry(time - delay)))).toBeLessThan(0.05);
  });

  it('stays in the last frame of a parent that goes away, until it is told where it is', () => {
    const remotes = create();
    const packets = [
      ...carrier(ferry, { to: 2900 }),
      ...rider(ferry, ferry, (time) => (time < 3200 ? 'lift' : undefined)),
    ];
    const frames = between(
      play(remotes, packets, { to: 8000, each: (now) => now === 3000 && remotes.remove('lift') }),
      1000,
    );
    expect(most(jumps(frames))).toBeLessThan(0.5);
    expect(most(errors(between(frames, 5000), (time) => ferry(time - delay)))).toBeLessThan(0.05);
  });

  it('appears at once where it teleports to', () => {
    const fields = (time) => (time >= 3000 ? { parent: 'lift', position: [0, 0, 0], teleport: time === 3000 } : {});
    const frames = play(create(), [...carrier(() => [100, 0, 0]), ...stream(() => [0, 0, 0], { ...link, fields })], {
      to: 4000,
    });
    expect(new Set(frames.map(({ x }) => x))).toEqual(new Set([0, 100]));
  });
});

it('a rider that lands on a lift is soon out of it', () => {
  const falling = (time) => [0, Math.max(0, (1975 - time) / 2), 0];
  const fields = (time) => (time >= 2000 ? { parent: 'lift', velocity: [0, 0.01, 0] } : {});
  const fast = { to: 3000, delay: 150, interval: 50 };
  const packets = [...stream(() => [0, 0, 0], { ...fast, id: 'lift' }), ...stream(falling, { ...fast, fields })];
  const frames = play(createRemotes({ delay: 'auto', predictor: straightLine() }), packets, { to: 3000 });
  expect(most(errors(between(frames, 2300), falling))).toBeLessThan(0.1);
});

describe('a parent', () => {
  it.each([
    ['itself', 'a'],
    ['its own rider', 'b'],
    ["its rider's rider", 'c'],
  ])('that is %s is refused, with a warning', (_, parent) => {
    const { remotes, warnings } = listening({ latency: 0 });
    remotes.receive('a', { position: [1, 0] }, 0);
    remotes.receive('b', { position: [1, 0], parent: 'a' }, 0);
    remotes.receive('c', { position: [1, 0], parent: 'b' }, 0);
    expect(remotes.receive('a', { position: [1, 0], parent }, 100)).toBe('invalid');
    expect(warnings).toEqual([expect.stringContaining('"parent"')]);
    remotes.update(200);
    expect(remotes.pose('c').position.x).toBe(3);
  });

  it("is ignored if it is a scene object's own, and refused if it is malformed", () => {
    const { remotes } = listening();
    expect(remotes.receive('a', { position: [1, 0], parent: new (class Scene {})() }, 0)).toBe('accepted');
    expect(remotes.receive('b', { position: [1, 0], parent: { id: 1 } }, 0)).toBe('invalid');
  });

  it('that never comes gets a warning', () => {
    const { remotes, warnings } = listening();
    play(remotes, stream(ferry, { ...link, fields: () => ({ parent: -1 }) }), { to: 4000 });
    expect(warnings).toEqual([expect.stringContaining('"a" rides on "-1"')]);
  });

  it("places a rider in a pose history's world", () => {
    const history = createPoseHistory();
    history.record('lift', { time: 0, position: [100, 0] });
    history.record('a', { time: 0, position: [1, 0], parent: 'lift' });
    expect(history.at('a', 0).position.x).toBe(101);
    expect(() => history.record('a', { time: 50, position: [1, 0], parent: 'lift' })).toThrow(/already recorded/);
  });

  it("keeps its riders' steps out of the world's routes", () => {
    const remotes = createRemotes();
    play(remotes, [...carrier(() => [500, 0, 0]), ...stream(ferry, { ...link, fields: () => ({ parent: 'lift' }) })], {
      to: 8000,
    });
    expect(
      remotes.routes
        .save()
        .trails.flat()
        .filter(([, x]) => x < 400),
    ).toEqual([]);
  });

  it('is sent at once when it changes, and not as a teleport', () => {
    const sender = createSender({ rule: errorThreshold({ distance: 1000 }), codec: createCodec() });
    const sent = Array.from({ length: 40 }, (_, tick) =>
      sender.update({
        time: 20 * tick,
        position: [tick / 10 + (tick < 20 ? 50 : 0), 0],
        parent: tick < 20 ? undefined : 7,
        values: { hp: tick },
      }),
    );
    expect(sent.filter(Boolean).map(({ time, parent, teleport, values }) => [time, parent, teleport, values])).toEqual([
      [0, undefined, undefined, { hp: 0 }],
      [400, 7, undefined, { hp: 20 }],
    ]);
  });
});
