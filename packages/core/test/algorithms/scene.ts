import { createCourse, createRemotes } from '../../src/index.js';

export const SEEDED = { seed: 2005, numRuns: 40 };

export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
export const toArray = ({ x, y, z }) => [x, y, z];

/** Remotes with one entity, whose poses come back as copies. */
export function follow(options) {
  const remotes = createRemotes({
    ...options,
    onWarning(message) {
      throw new Error(message);
    },
  });
  return {
    remotes,
    receive: (snapshot, arrivedAt = snapshot.time) => remotes.receive('car', snapshot, arrivedAt),
    at(time) {
      remotes.update(time);
      return structuredClone(remotes.pose('car'));
    },
  };
}

/** A closed course through `count` points of `pointAt(angle)`. */
export const loop = (pointAt, width, count = 240) =>
  createCourse(
    Array.from({ length: count }, (_, i) => pointAt((2 * Math.PI * i) / count)),
    { closed: true, width },
  );

export const ring = (radius, width) => loop((a) => [radius * Math.cos(a), 0, radius * Math.sin(a)], width);

/** Three lobes, with bends both ways. `place` puts it in another unit or plane. */
export const trefoil = (place = (u, v) => [u, 0, v], width = 12) =>
  loop((a) => place((100 + 25 * Math.cos(3 * a)) * Math.cos(a), (100 + 25 * Math.cos(3 * a)) * Math.sin(a)), width);

export function onLine(line, time, s, speed) {
  return { time, position: line.pointAt(s), velocity: toArray(line.tangentAt(s)).map((part) => part * speed) };
}
