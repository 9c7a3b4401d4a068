// @vitest-environment jsdom
import { projectile } from '@ghostline/core';
import { describe, expect, it } from 'vitest';
import { ENGINES, near, setUp } from './engines/index.js';

/** A floor of two blocks whose top is at y = 2, and on it a thin wall from x = 30 to 31. */
const ROOM = [
  [0, 0, 12, 2],
  [12, 0, 28, 2],
  [30, 2, 1, 30],
];

/** Takes a step that lasts a second. Returns its end, and the velocity there. */
function step(collide, [x, y], [dx, dy], id = 'a') {
  const [to, velocity] = [
    { x: x + dx, y: y + dy, z: 0 },
    { x: dx, y: dy, z: 0 },
  ];
  collide({ x, y, z: 0 }, to, velocity, id);
  return [to.x, to.y, velocity.x, velocity.y];
}

describe.each(ENGINES)('the walls of $name', (engine) => {
  const room = async (options = {}) => (await engine.createStage()).collideWith(ROOM, { size: 2, ...options });

  it.each([
    ['land and slide on a floor', [5, 4], [2, -3], [7, 3, 2, 0]],
    ['slide along a wall', [28, 10], [2, 3], [29, 13, 0, 3]],
    ['meet a wall at a grazing angle', [28.95, 10], [0.1, 5], [29, 15, 0, 5]],
    ['rest on a floor', [5, 3], [0, -0.01], [5, 3, 0, 0]],
    ['roll over a seam', [10, 3], [4, -0.01], [14, 3, 4, 0]],
    ['stop in a corner', [27, 4], [5, -5], [29, 3, 0, 0]],
    ['stop in a corner that they meet exactly', [27, 5], [5, -5], [29, 3, 0, 0]],
    ['stop at a thin wall, however fast', [5, 10], [5000, 0], [29, 10, 0, 0]],
    ['stop at its other side', [38, 10], [-50, 1], [32, 11, 0, 1]],
    ['go no deeper into a floor that they start in, and are not thrown out', [10, 2.9], [4, -1], [14, 2.9, 4, 0]],
  ])('have bodies %s', async (_, from, move, expected) => {
    expect(step(await room(), from, move)).toEqual(near(expected));
  });

  it.each([
    ['in the open', [10.1, 10.7], [0.3, 0.1]],
    ['off a floor', [5, 3], [1, 2]],
    ['out of a floor', [5, 2.9], [1, 0.05]],
    ['along a floor', [10, 3], [4, 0]],
    ['over the top of a wall', [25, 33.1], [10, 0]],
    ['outside the level', [-100, 500], [-3, 7]],
    ['of no length', [5, 3], [0, 0]],
  ])('do not touch a step %s', async (_, [x, y], [dx, dy]) => {
    expect(step(await room(), [x, y], [dx, dy])).toEqual([x + dx, y + dy, dx, dy]);
  });

  it('let nothing through a corner that it heads straight for', async () => {
    const [x, y] = step(await room(), [25, 37], [10, -10]);
    expect(x < 30 || y > 32).toBe(true);
  });

  it('bounce off a floor, and out of a corner', async () => {
    const collide = await room({ bounce: 0.5 });
    expect(step(collide, [5, 5], [2, -4])).toEqual(near([7, 4, 2, 2]));
    expect(step(collide, [27, 4], [4, -4])).toEqual(near([28, 4.5, -2, 2]));
  });

  it('take a size, an offset and a bounce for each id', async () => {
    const collide = await room({
      size: (id) => (id === 'tall' ? [2, 6, 2] : 1),
      offset: (id) => (id === 'tall' ? [0, 3] : [0, 0]),
      bounce: (id) => (id === 'tall' ? 0 : 1),
    });
    expect(step(collide, [5, 6], [0, -5], 'tall')).toEqual(near([5, 2, 0, 0]));
    expect(step(collide, [25, 6], [5, 0], 'tall')).toEqual(near([29, 6, 0, 0]));
    expect(step(collide, [5, 6], [0, -5], 'ball')).toEqual(near([5, 4, 0, 5]));
  });

  it('refuse bad options', async () => {
    const { collideWith } = await engine.createStage();
    for (const [mistake, message] of [
      [() => collideWith(ROOM, {}), /"size" of collideWith\w+ must be a number above 0.*but is undefined/],
      [() => collideWith(ROOM, { size: [1, 0, 1] }), /"size" of collideWith\w+ must be/],
      [() => collideWith(ROOM, { size: 1, bounce: 2 }), /"bounce" of collideWith\w+ must be a number from 0 to 1/],
      [() => collideWith(ROOM, { size: 1, offset: 2 }), /"offset" of collideWith\w+ must be/],
      [() => collideWith(ROOM, { radius: 1 }), /has no option "radius"/],
      [() => step(collideWith(ROOM, { size: () => undefined }), [0, 0], [1, 1]), /"size" .*but is undefined/],
      [() => (engine.exports.collideWithMeshes ?? engine.exports.collideWithTilemap)({}, { size: 1 }), /must be an? /],
    ]) {
      expect(mistake).toThrow(new RegExp(`^Ghostline: .*${message.source}`));
    }
  });

  /** Where an object is in each frame of the second after one snapshot of a ball. */
  async function throwBall(bounce, position, velocity, gravity = [0, -10]) {
    const { ghosts, collideWith, object, worldOf, frame } = await setUp(engine, projectile());
    ghosts.configure({ collide: collideWith(ROOM, { size: 2, bounce }) });
    ghosts.bind('ball', object);
    ghosts.receive('ball', { time: 0, position, velocity, acceleration: gravity });
    return Array.from({ length: 50 }, () => {
      frame();
      return worldOf(object).slice(0, 2);
    });
  }

  it('bounce a bound ball before any snapshot tells of it', async () => {
    expect((await throwBall(0.5, [19, 10], [20, 0])).at(-1)).toEqual([expect.closeTo(24, 1), expect.closeTo(5, 1)]);
  });

  it('keep a bouncy ball that rolls on the floor, also where it meets a wall', async () => {
    const frames = await throwBall(0.8, [24, 3], [10, 0]);
    expect(frames.map(([, y]) => y)).toEqual(near(Array(50).fill(3)));
    expect(frames.at(-1)[0]).toBeCloseTo(25, 1);
  });
});
