import { type Course, createCourse } from '@ghostline/core';
import { type Place, wrapAngle } from './body.js';
import type { Random } from './random.js';

/** A closed line, as points about `step` apart. */
export interface Line {
  points: Place[];
  step: number;
}

export interface Track {
  centre: Line;
  width: number;
  /** The height at a place along the lap, counted in points. */
  heightAt(place: number): number;
  /** The centre line as a game would give it. */
  course: Course;
}

export interface TrackStyle {
  /** A typical speed, and the seconds that a lap takes at it. */
  speed: number;
  seconds: number;
  radii: readonly [number, number];
  /** The longest straight, in seconds. */
  straight: number;
  width: number;
  /** The typical slope of its hills, and the height of its bumps. */
  slope: number;
  bumps: number;
}

export const around = <Item>(items: readonly Item[], i: number): Item =>
  items[Math.floor(i + items.length) % items.length];

function headingAt({ points }: Line, i: number): number {
  const [from, to] = [around(points, i), around(points, i + 1)];
  return Math.atan2(to.z - from.z, to.x - from.x);
}

export const curvatureAt = (line: Line, i: number): number =>
  wrapAngle(headingAt(line, i + 1) - headingAt(line, i - 2)) / (3 * line.step);

/** Straights and bends at random. Undefined if they end too far from their start to be bent into a loop. */
function layOut(random: Random, style: TrackStyle): Line | undefined {
  const step = style.speed / 15;
  const count = Math.round(style.seconds * 15);
  const turns: number[] = [];
  while (turns.length < count) {
    if (random.chance(0.7)) turns.push(...new Array(Math.round(15 * random.spread(0.3, style.straight))).fill(0));
    const radius = random.spread(...style.radii);
    const turn = ((random.chance(0.72) ? 1 : -1) * step) / radius;
    const length = Math.min(70, Math.ceil(random.spread(0.35, 3.1) / Math.abs(turn)));
    const tightening = random.between(-0.6, 0.6);
    for (let i = 0; i < length; i++) turns.push(turn * (1 + tightening * (i / length - 0.5)));
  }
  const total = turns.reduce((sum, turn) => sum + turn);
  const stretch = (2 * Math.PI * (Math.round(total / (2 * Math.PI)) || 1)) / total;
  let [x, z, heading] = [0, 0, 0];
  const points = turns.map((turn) => {
    heading += turn * stretch;
    [x, z] = [x + step * Math.cos(heading), z + step * Math.sin(heading)];
    return { x, z };
  });
  if (stretch < 0.8 || stretch > 1.25 || Math.hypot(x, z) > 0.15 * step * turns.length) return undefined;
  const side = random.sign();
  const closed = points.map((p, i) => ({
    x: p.x - (x * i) / points.length,
    z: side * (p.z - (z * i) / points.length),
  }));
  return { points: closed, step };
}

export function createTrack(random: Random, style: TrackStyle): Track {
  let centre = layOut(random, style);
  while (!centre) centre = layOut(random, style);
  const { points, step } = centre;
  const waves = Array.from({ length: 10 }, (_, i) => {
    const isBump = i >= 6;
    const perLap = Math.ceil(isBump ? style.seconds * random.spread(0.7, 4) : random.spread(1, style.seconds / 2));
    const rate = (2 * Math.PI * perLap) / points.length;
    const height = isBump ? style.bumps / 2 : (style.slope * step * random.normal()) / rate / 2;
    return { rate, height, phase: random.between(0, 7) };
  });
  const heightAt = (place: number): number =>
    waves.reduce((sum, { rate, height, phase }) => sum + height * Math.sin(rate * place + phase), 0);

  const spacing = random.pick([1, 2, 4, 6, 8]);
  const lift = random.between(-0.5, 0.5);
  const given = points.flatMap(({ x, z }, i) => (i % spacing ? [] : { x, y: heightAt(i) + (style.slope && lift), z }));
  const width = random.chance(0.5) ? style.width * random.between(1, 1.3) : undefined;
  return { centre, width: style.width, heightAt, course: createCourse(given, { closed: true, width }) };
}

/** The line that a driver means to take: the centre line pulled straighter, by up to `share` of the room that there is. */
export function racingLine({ centre, width }: Track, share: number): Line {
  const points = centre.points.map((point) => ({ ...point }));
  const room = (share * width) / 2;
  for (const gap of [12, 7, 4, 2, 1]) {
    for (let round = 0; round < 8; round++) {
      for (const [i, point] of points.entries()) {
        // Towards the cubic through its neighbours, which evens out the curvature.
        const [a, b] = [around(points, i - 2 * gap), around(points, i - gap)];
        const [c, d] = [around(points, i + gap), around(points, i + 2 * gap)];
        const middle = centre.points[i];
        const x = (point.x + (0.64 * (b.x + c.x) - 0.14 * (a.x + d.x))) / 2 - middle.x;
        const z = (point.z + (0.64 * (b.z + c.z) - 0.14 * (a.z + d.z))) / 2 - middle.z;
        const kept = Math.min(1, room / Math.sqrt(x * x + z * z)) || 0;
        [point.x, point.z] = [middle.x + x * kept, middle.z + z * kept];
      }
    }
  }
  return { points, step: centre.step };
}

/** Keeps track of how far round a line something is, counted in points. */
export function progressOn(line: Line): (position: Place) => number {
  let i = 0;
  return ({ x, z }) => {
    for (;;) {
      const [from, to] = [around(line.points, i), around(line.points, i + 1)];
      const [dx, dz] = [to.x - from.x, to.z - from.z];
      const share = ((x - from.x) * dx + (z - from.z) * dz) / (dx * dx + dz * dz);
      if (share < 1) return i + Math.max(share, -1);
      i++;
    }
  };
}

/** The point at a place along a line, moved `aside`. */
export function pointOn(line: Line, place: number, aside: number): Place {
  const [from, to] = [around(line.points, place), around(line.points, place + 1)];
  const share = place - Math.floor(place);
  const [dx, dz] = [to.x - from.x, to.z - from.z];
  return { x: from.x + dx * share - (dz * aside) / line.step, z: from.z + dz * share + (dx * aside) / line.step };
}
