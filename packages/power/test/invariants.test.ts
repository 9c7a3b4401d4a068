import { createRemotes, straightLine } from '@ghostline/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as power from '../src/index.js';
import { Tiles } from '../src/schedule/tiles.js';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 5, numRuns: 200 });
const number = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
const body = fc.record({ x: number(-700, 700), y: number(-700, 700), way: number(0, 7), facing: number(0, 7) });
const crowd = fc.array(body, { minLength: 2, maxLength: 14 });
const genre = fc.constantFrom('role-playing', 'shooter', 'racing');

function decide(entities, options = {}, calm = 0) {
  const manager = power.createResourceManager({
    genre: 'role-playing',
    range: 250,
    topSpeed: 100,
    unengaged: 0,
    overrun: 0,
    ...options,
  });
  manager.update(
    entities.map((entity, id) => ({ id, ...entity })),
    0,
  );
  return manager.decide(0, calm);
}
const moving = (bodies, speed) =>
  bodies.map((b) => ({ ...b, vx: speed * Math.cos(b.way), vy: speed * Math.sin(b.way) }));
const still = { x: 0, y: 0, vx: 0, vy: 0 };

test('a window is 0 or within bounds, and never grows with range or speed', () => {
  check(crowd, genre, number(1, 300), number(1, 200), number(1, 2), (bodies, genre, range, speed, more) => {
    const at = (range, topSpeed) => decide(moving(bodies, topSpeed), { genre, range, topSpeed }).duration;
    const base = at(range, speed);
    expect(base === 0 || (base >= 100 && base <= 1000)).toBe(true);
    expect(at(range * more, speed)).toBeLessThanOrEqual(base + 1e-6);
    expect(at(range, speed * more)).toBeLessThanOrEqual(base + 1e-6);
  });
});

test('under Dual Ring nobody can enter range during a window, however old the reports', () => {
  let windows = 0;
  check(crowd, number(0, 1000), (bodies, age) => {
    const { duration } = decide(
      bodies.map(({ x, y }) => ({ x, y, age })),
      { genre: 'shooter', range: 100 },
    );
    if (duration === 0) return;
    windows++;
    const gaps = bodies.slice(1).map(({ x, y }) => Math.hypot(x - bodies[0].x, y - bodies[0].y));
    expect(Math.min(...gaps) - (200 * (duration + age)) / 1000).toBeGreaterThanOrEqual(100);
  });
  expect(windows).toBeGreaterThan(20);
});

test('tiles agree with brute force', () => {
  const many = fc.array(body, { minLength: 60, maxLength: 80 });
  check(many, number(50, 400), number(0, 400), (items, size, radius) => {
    const near = items.filter(({ x, y }) => (x - items[0].x) ** 2 + (y - items[0].y) ** 2 <= radius * radius);
    const found = new Tiles(items, size).within(items[0], radius);
    expect(found.map((item) => items.indexOf(item)).sort()).toEqual(near.map((item) => items.indexOf(item)).sort());
  });
});

test('each rule gives the time that its formula does', () => {
  const coming = { x: 310, y: 0, vx: -100, vy: 0 };
  expect(decide([{ ...still, latency: 30 }, coming])).toEqual({ duration: 520, rule: 'single-ring' });
  expect(decide([still, { ...coming, x: 390 }], { genre: 'shooter' })).toEqual({ duration: 550, rule: 'dual-ring' });
  expect(decide([still, ...Array(9).fill({ ...coming, x: 390 })]).rule).toBe('dual-ring');
  const backToBack = decide([
    { ...still, facing: Math.PI },
    { ...still, x: 200, facing: 0 },
  ]);
  expect(backToBack).toEqual({ duration: expect.closeTo((2000 * Math.PI) / 3 / 3.5 - 50), rule: 'view-angle' });
  expect(
    decide([
      { ...still, range: 125 },
      { ...still, x: 200 },
    ]).duration,
  ).toBe(1000);
  expect(decide([still, still], {}, 200)).toEqual({ duration: 200, rule: 'calm' });
  expect(decide([still, still], { unengaged: undefined })).toEqual({ duration: 300, rule: 'unengaged' });
  expect(decide([still], { variant: 'secured' }).duration).toBe(0);
  expect(() => decide([{ x: Number.NaN, y: 0 }])).toThrow('"x" of entity 0');
});

test('partners are watched between scans, and a stranger is found by the next', () => {
  const manager = power.createResourceManager({ genre: 'racing', range: 50, topSpeed: 10, engagedFor: 0 });
  function at(now, partnerX, strangerX) {
    manager.update(
      [0, partnerX, strangerX].map((x, id) => ({ ...still, id, x })),
      now,
    );
    return manager.decide(0).duration;
  }
  at(0, 900, 900);
  manager.interact(0, 1);
  expect([at(50, 10, 900), at(100, 900, 10), at(250, 900, 10)]).toEqual([0, 1000, 0]);
});

test('no gamble is taken on a player whom another turns to, and a fight ends with the partner', () => {
  const manager = power.createResourceManager({ genre: 'role-playing', range: 250, topSpeed: 100 });
  function at(now, other) {
    manager.update(
      [
        { ...still, id: 0 },
        { ...still, id: 1, x: -100, ...other },
      ],
      now,
    );
    return manager.decide(0).duration;
  }
  expect([at(0, { facing: 1.5 }), at(50, { facing: 1.4 }), at(100, { facing: 1.5 })]).toEqual([300, 0, 300]);
  manager.interact(0, 1);
  expect([at(150, {}), at(200, { absentFor: 2000 })]).toEqual([0, 1000]);
});

test('visibility never hides a visible pair, nor a window a first sight', () => {
  const line = Array.from({ length: 24 }, (_, i) => ({
    x: 100 * Math.cos((i * Math.PI) / 12),
    y: 100 * Math.sin((i * Math.PI) / 12),
  }));
  const layout = power.areasAlong(line, { width: 20, closed: true });
  const map = power.createAreaMap(layout);
  const walls = layout.areas.flatMap(({ corners: [a, b, c, d] }) => [
    [a, d],
    [b, c],
  ]);
  const side = (a, b, p) => Math.sign((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x));
  const sees = (p, q) => !walls.some(([a, b]) => side(a, b, p) !== side(a, b, q) && side(p, q, a) !== side(p, q, b));
  const at = (angle, radius) => ({ x: radius * Math.cos(angle), y: radius * Math.sin(angle) });
  let windows = 0;
  check(number(0, 7), number(0, 3), number(92, 108), number(92, 108), (from, apart, r, s) => {
    const pair = [at(from, r), at(from + apart, s)];
    if (sees(...pair)) expect(map.mightSee(...pair)).toBe(true);
    const { duration } = decide(pair, { genre: 'shooter', range: 500, topSpeed: 40, map });
    if (duration === 0) return;
    windows++;
    const run = (40 * duration) / 1000;
    expect(sees(at(from + run / r, r), at(from + apart - run / s, s))).toBe(false);
  });
  expect(windows).toBeGreaterThan(20);
  expect(map.mightSee(at(0, 100), at(3, 100))).toBe(false);
});

test("a radio's state times sum to the elapsed time", () => {
  const events = fc.array(fc.tuple(fc.constantFrom('packet', 'sleep', 'wake'), fc.constantFrom(0, 1, 30, 300, 12_000)));
  check(fc.constantFrom(...power.RADIO_KINDS), events, (kind, events) => {
    const radio = power.createRadioModel(kind);
    let now = 0;
    for (const [event, wait] of events) {
      now += wait;
      radio[event](now);
    }
    const times = Object.values(radio.report(now + 70).times);
    expect(Math.min(...times)).toBeGreaterThanOrEqual(0);
    expect(times.reduce((a, b) => a + b)).toBeCloseTo(now + 70);
  });
});

test('a second of silence costs each radio what its model says', () => {
  const joules = power.RADIO_KINDS.map((kind) => {
    const radio = power.createRadioModel(kind);
    radio.sleep(0);
    radio.wake(1000);
    return radio.report(1000).modelledEnergy;
  });
  const expected = [0.95 * 0.04 + 0.05 * 0.8, 0.002 * 0.4 + 0.238 * 0.119 + 0.76 * 0.01, 0.1 * 1.2 + 0.9 * 1.06];
  expect(joules).toEqual(expected.map((value) => expect.closeTo(value, 6)));
});

test('PAL counts held input, and GAPE sums over actions except in Black Box', () => {
  const activity = power.createActivity();
  activity.hold(true, 0);
  expect(activity.calm(5000)).toBe(0);
  activity.hold(false, 5000);
  expect([activity.calm(5100), activity.calm(7000)]).toEqual([0, 200]);
  const calmAfterFight = (variant) => {
    const player = power.createActivity({ variant });
    for (const action of ['attacking', 'attacking', 'attacking', 'idle']) player.act(action);
    return player.calm(0);
  };
  expect(['secured', 'black-box'].map(calmAfterFight)).toEqual([0, 200]);
});

function connect() {
  const [wire, signals] = [[], []];
  const ends = { send: (message) => wire.push(message), signal: (signal) => signals.push(signal) };
  const client = power.createClientGate({ ...ends, onSleep: (ms) => wire.push(ms), onWake: () => wire.push('wake') });
  const server = power.createServerGate(ends);
  expect(server.grant(500, 0)).toBe(false);
  client.ask(0, 0);
  server.receive(signals.shift(), 0);
  server.grant(500, 0);
  return { wire, signals, client, server };
}

test('both ends send nothing in a window, and then only the newest state', () => {
  const { wire, signals, client, server } = connect();
  client.receive(signals.shift(), 0);
  for (const now of [100, 200]) {
    for (const gate of [client, server]) gate.send(`state ${now}`, now, 'state');
    server.send(`chat ${now}`, now);
    client.ask(0, now);
  }
  expect([wire, signals]).toEqual([[490], []]);
  for (const gate of [client, server]) gate.update(500);
  expect(wire).toEqual([490, 'wake', 'state 200', 'chat 100', 'state 200', 'chat 200']);
});

test('input ends a window, and overtakes a grant on its way', () => {
  const { signals, client, server } = connect();
  client.interrupt(10);
  expect(client.receive(signals.shift(), 20)).toBe(false);
  for (const junk of [null, 'wake', { kind: 'request', sequence: 9, calm: -1 }])
    expect(server.receive(junk, 20)).toBe(false);
  expect(server.quietUntil).toBe(500);
  server.receive(signals.shift(), 30);
  expect(server.quietUntil).toBeUndefined();
});

test('with a heartbeat, core predicts across a window', () => {
  const remotes = createRemotes({ predictor: straightLine() });
  remotes.configure({ heartbeat: 3000 });
  remotes.receive(1, { time: 0, position: [0, 0], velocity: [10, 0] }, 0);
  remotes.update(3000);
  expect(remotes.pose(1)).toMatchObject({ status: 'live', position: { x: expect.closeTo(30) } });
});
