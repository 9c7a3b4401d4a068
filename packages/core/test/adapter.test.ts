import { describe, expect, test } from 'vitest';
import { createAdapter } from '../src/adapter/index.js';
import { createClock, createRoutes } from '../src/index.js';

const EPOCH = 1_700_000_000_000;

/** An adapter for an engine whose objects are `{ x }`, with a local time that the test sets. */
function setUp(options = {}, axes = {}) {
  const local = { time: 0 };
  const warnings = [];
  const adapter = createAdapter(
    { now: () => local.time, parentOf: (object) => object.parent, ...axes },
    { convergence: false, onWarning: (message) => warnings.push(message), ...options },
  );
  function bound(id, object = { x: undefined }) {
    adapter.bind(id, object, (pose) => {
      object.x = pose.position.x;
    });
    return object;
  }
  function xAt(time, id = 'a') {
    local.time = time;
    adapter.ghosts.update();
    return adapter.ghosts.pose(id)?.position.x;
  }
  return { ...adapter, local, warnings, bound, xAt };
}

const moving = (time, x = 0) => ({ time, position: [x, 0], velocity: [10, 0] });

describe('time', () => {
  test('is local without a clock', () => {
    const { ghosts, xAt } = setUp();
    ghosts.receive('a', moving(0));
    expect(xAt(200)).toBeCloseTo(2, 1);
  });

  test('comes from a function, and is drawn ahead by drawTime', () => {
    const { ghosts, xAt } = setUp({ clock: () => EPOCH + 100, drawTime: () => EPOCH + 300 });
    ghosts.receive('a', moving(EPOCH));
    expect(xAt(0)).toBeCloseTo(3, 1);
    expect(ghosts.diagnostics('a').age).toBe(300);
  });

  test.each([EPOCH, -50_000])('follows the stamps until the clock syncs, and loses nothing (origin %d)', (origin) => {
    const clock = createClock();
    const { ghosts, local, xAt, warnings } = setUp({ clock, drawTime: () => clock.sharedTime(local.time) });
    expect(xAt(50)).toBeUndefined();
    local.time = 100;
    expect(ghosts.receive('a', moving(origin))).toBe('accepted');
    expect(xAt(150)).toBeCloseTo(0.5, 1);
    clock.sample(0, origin + 100, 200);
    expect(xAt(200)).toBeCloseTo(2, 1);
    expect(ghosts.receive('a', moving(origin + 100, 1))).toBe('accepted');
    expect(xAt(300)).toBeCloseTo(3, 1);
    expect(warnings).toEqual([]);
  });

  test('does not jump at the sync when the first snapshots had no stamp', () => {
    const clock = createClock();
    const { ghosts, xAt, warnings } = setUp({ clock });
    ghosts.receive('a', moving(undefined));
    expect(xAt(100)).toBeCloseTo(1, 1);
    clock.sample(0, EPOCH + 100, 200);
    expect(xAt(200)).toBeCloseTo(2, 1);
    ghosts.receive('b', moving(EPOCH + 100));
    expect(xAt(300, 'b')).toBeCloseTo(2, 1);
    expect(warnings).toEqual([]);
  });

  test('takes no hint from an invalid snapshot', () => {
    const { ghosts, xAt } = setUp({ clock: createClock() });
    expect(ghosts.receive('a', null)).toBe('invalid');
    expect(ghosts.receive('a', { time: 2 * EPOCH, position: [Number.NaN, 0] })).toBe('invalid');
    ghosts.receive('a', moving(EPOCH));
    expect(xAt(100)).toBeCloseTo(1, 1);
  });
});

describe('bindings', () => {
  test('are made before or after the first snapshot, several to an id', () => {
    const { ghosts, bound } = setUp();
    const before = bound(1);
    ghosts.update();
    expect(before.x).toBeUndefined();
    ghosts.receive('1', { position: [900, 0] });
    const after = bound('1');
    ghosts.update();
    expect([before.x, after.x]).toEqual([900, 900]);
  });

  test('an object follows only its latest entity, and none once unbound', () => {
    const { ghosts, bound, unbind } = setUp();
    ghosts.receive('b', { position: [2, 0] });
    ghosts.receive('a', { position: [1, 0] });
    const object = bound('b', bound('a'));
    ghosts.remove('a');
    ghosts.update();
    expect(object.x).toBe(2);
    unbind(object);
    object.x = 0;
    ghosts.update();
    expect(object.x).toBe(0);
  });

  test.each(['remove', 'clear', 'dispose'])('%s frees objects and instances for good', (verb) => {
    const { ghosts, bind, bound, local } = setUp();
    const object = bound(1);
    bind(1, {}, () => expect.unreachable(), 4);
    ghosts.receive(1, { position: [1, 0] });
    ghosts[verb](1);
    expect(ghosts.ids()).toEqual([]);
    local.time = 100;
    expect(ghosts.receive(1, { position: [2, 0] })).toBe('accepted');
    ghosts.update();
    expect(object.x).toBeUndefined();
  });

  test('are written once a frame, ancestors first', () => {
    const { ghosts, bind } = setUp();
    const root = { name: 'root' };
    const leaf = { name: 'leaf', parent: { parent: root } };
    const order = [];
    for (const object of [leaf, root]) bind('a', object, () => order.push(object.name));
    ghosts.receive('a', { position: [0, 0] });
    ghosts.update();
    ghosts.update();
    expect(order).toEqual(['root', 'leaf', 'root', 'leaf']);
  });
});

test('dispose forgets its own routes, and not those it was lent', () => {
  const kept = [undefined, createRoutes()].map((routes) => {
    const { ghosts, local } = setUp({ routes });
    for (; local.time < 10_000; local.time += 100) ghosts.receive('a', moving(local.time, local.time / 100));
    expect(ghosts.debugLines(['route'])).not.toEqual([]);
    ghosts.dispose();
    return ghosts.debugLines(['route']).length > 0;
  });
  expect(kept).toEqual([false, true]);
});

test("the engine's axes hold unless the user gives an up", () => {
  const angles = [{}, { up: [0, 1, 0] }].map((options) => {
    const { ghosts } = setUp(options, { up: [0, 0, 1], forward: [0, 1, 0] });
    ghosts.receive('a', moving(0));
    ghosts.update();
    return ghosts.pose('a').angle;
  });
  expect(angles).toEqual([expect.closeTo(-Math.PI / 2), expect.closeTo(Math.PI / 2)]);
});

test('a bad option is named', () => {
  expect(() => setUp({ clock: { getDelta() {} } })).toThrow(/"clock" of createGhosts must be a clock from createClock/);
  expect(() => setUp({ drawtime: () => 0 })).toThrow(/createGhosts has no option "drawtime"/);
});

test('a writer is released once, however its binding ends', () => {
  const { ghosts, bind, unbind } = createAdapter({ now: () => 0, parentOf: () => null });
  const released = [];
  const writer = (name) => Object.assign(() => {}, { release: () => released.push(name) });
  const [car, fleet] = [{}, {}];
  bind('a', car, writer('replaced'));
  bind('b', car, writer('removed'));
  bind('a', fleet, writer('unbound'), 0);
  bind('a', fleet, writer('cleared'), 1);
  ghosts.remove('b');
  unbind(fleet, 0);
  unbind(fleet, 0);
  ghosts.clear();
  ghosts.dispose();
  expect(released).toEqual(['replaced', 'removed', 'unbound', 'cleared']);
});
