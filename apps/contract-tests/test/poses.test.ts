// @vitest-environment jsdom
import { createRemotes, interpolation, straightLine } from '@ghostline/core';
import { createLink } from '@ghostline/lab/link';
import { describe, expect, it } from 'vitest';
import { Z_UP } from './engines/engine.js';
import { ENGINES, near, PLACE, STILL, setUp } from './engines/index.js';

/** A figure of eight, lapped in about 6 s, that jumps aside at 10 s. */
function truthAt(time) {
  const phase = time / 1000;
  const position = { x: 300 * Math.sin(phase) + (time >= 10_000 ? 900 : 0), y: 100 * Math.sin(2 * phase) };
  const velocity = { x: 300 * Math.cos(phase), y: 200 * Math.cos(2 * phase) };
  return { time, position, velocity, rotation: Math.atan2(velocity.y, velocity.x), teleport: time === 10_000 };
}

const whole = (snapshot) => snapshot;
const bare = ({ time, position, teleport }) => ({ time, position, teleport });

describe.each(ENGINES)('$name', (engine) => {
  it.each([
    ['route memory', {}, whole],
    ['positions alone', {}, bare],
    ['interpolation', { predictor: interpolation() }, whole],
    ['no smoothing', { predictor: straightLine(), convergence: false }, whole],
  ])("draws the core's poses over a bad link, with %s", async (_, options, trim) => {
    const { ghosts, object, add, setParent, setLocal, worldOf, frame, time } = await setUp(engine, options);
    const [rider, carousel] = [add(), add()];
    setParent(rider, carousel);
    ghosts.bind('a', object);
    ghosts.bind('a', rider);
    const core = createRemotes({ ...Z_UP, ...options });
    const link = createLink({ latency: 150, jitter: 60, loss: 0.1, seed: 3 });
    const misses = [];
    while (time.now < 14_000) {
      if (time.now % 100 === 0) link.send(trim(truthAt(time.now)), time.now);
      for (const { message: snapshot } of link.receive(time.now)) {
        expect(ghosts.receive('a', snapshot)).toBe(core.receive('a', snapshot, time.now));
      }
      setLocal(carousel, [time.now / 100, 7, time.now / 700], [2, 2]);
      frame();
      core.update(time.now);
      if (!core.pose('a')) continue;
      const { position, angle } = core.pose('a');
      for (const [x, y, turn] of [worldOf(object), worldOf(rider)]) {
        misses.push(Math.hypot(x - position.x, y - position.y, Math.sin((turn - angle) / 2)));
      }
    }
    expect(misses.length).toBeGreaterThan(1300);
    expect(Math.max(...misses)).toBeLessThan(1e-3);
  });

  it('draws the instant that drawTime gives', async () => {
    const { ghosts, object, worldOf, frame } = await setUp(engine, { predictor: straightLine(), drawTime: () => 300 });
    ghosts.bind('a', object);
    ghosts.receive('a', { time: 0, position: [0, 0], velocity: [100, 0], rotation: 0 });
    frame();
    expect(worldOf(object)).toEqual(near([30, 0, 0]));
  });

  it('leaves an object alone until its first snapshot, and its scale for good', async () => {
    const { ghosts, object, setLocal, worldOf, scaleOf, frame } = await setUp(engine);
    setLocal(object, [5, 6, 0.5], [2, 3]);
    ghosts.bind('a', object);
    frame();
    expect(worldOf(object)).toEqual(near([5, 6, 0.5]));
    ghosts.receive('a', STILL);
    frame();
    expect([worldOf(object), scaleOf(object)]).toEqual([near(PLACE), [2, 3]]);
  });

  it('moves only the position with rotation: false', async () => {
    const { ghosts, object, setLocal, worldOf, frame } = await setUp(engine);
    setLocal(object, [5, 6, 0.5]);
    ghosts.bind('a', object, { rotation: false });
    ghosts.receive('a', STILL);
    frame();
    expect(worldOf(object)).toEqual(near([101, 40, 0.5]));
  });

  it.each([
    ['scaled', [3, 3]],
    ['stretched', [3, 0.5]],
    ['mirrored', [-1, 1]],
  ])('keeps the world position when put under a %s parent', async (_, scale) => {
    const { ghosts, object, add, setParent, setLocal, worldOf, frame } = await setUp(engine);
    ghosts.bind('a', object);
    ghosts.receive('a', STILL);
    frame();
    const parent = add();
    setLocal(parent, [100, -20, 0.7], scale);
    setParent(object, parent);
    frame();
    expect(worldOf(object).slice(0, 2)).toEqual(near([101, 40]));
  });

  it.each([[[-1, 1]], [[1, -1]], [[-2, -2]]])(
    'faces the way of its pose under a parent scaled by %j',
    async (scale) => {
      const { ghosts, object, add, setParent, setLocal, worldOf, frame } = await setUp(engine);
      const parent = add();
      setLocal(parent, [100, -20, 0.7], scale);
      setParent(object, parent);
      ghosts.bind('a', object);
      ghosts.receive('a', STILL);
      frame();
      expect(worldOf(object)).toEqual(near(PLACE));
    },
  );

  it('places a child that was bound before its bound parent, in one frame', async () => {
    const { ghosts, object, add, setParent, worldOf, frame } = await setUp(engine);
    const [deck, ship] = [add(), add()];
    setParent(deck, ship);
    setParent(object, deck);
    ghosts.bind('a', object);
    ghosts.bind('ship', ship);
    ghosts.receive('a', STILL);
    ghosts.receive('ship', { time: 0, position: [-30, 8], rotation: -2 });
    frame();
    expect([worldOf(object), worldOf(ship)]).toEqual([near(PLACE), near([-30, 8, -2])]);
  });
});
