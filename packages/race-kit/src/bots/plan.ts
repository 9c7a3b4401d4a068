import { beside, clamp, curvatureThrough, gapBetween, modulo, type Point } from '../math.js';
import type { Track } from '../track/track.js';
import { type BotKind, STYLES, type Style } from './kinds.js';

/** How a kind of bot means to drive a track, station by station. */
export interface Plan {
  /** Metres to the left of the centre line. */
  offsets: number[];
  speeds: number[];
}

/** Stations between the neighbours that smooth a point: long strides shape the line, and short ones polish it. */
const STRIDES = [12, 8, 5, 3, 2, 1];
const ROUNDS = 30;
const plans = new Map<string, Plan>();

function findLine({ stations, width }: Track, { line, reach }: Style): number[] {
  const limit = (reach * width) / 2;
  const offsets = stations.map(() => 0);
  const points: Point[] = [...stations];
  for (const stride of STRIDES) {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [i, station] of stations.entries()) {
        const pair = (axis: keyof Point, steps: number): number =>
          points[modulo(i - steps, points.length)][axis] + points[(i + steps) % points.length][axis];
        // On the cubic through four neighbours a point bends the line least; midway between two, it shortens it most.
        const pull = (axis: keyof Point): number =>
          (line === 'inside' && stride > 3
            ? pair(axis, stride) / 2
            : (4 * pair(axis, stride) - pair(axis, 2 * stride)) / 6) - station[axis];
        const left = pull('x') * Math.cos(station.heading) - pull('z') * Math.sin(station.heading);
        offsets[i] = clamp(left, -limit, limit);
        points[i] = beside(station, offsets[i]);
      }
    }
  }
  return offsets;
}

function findSpeeds(points: Point[], { cornering, braking, topSpeed }: Style): number[] {
  const at = (i: number): Point => points[modulo(i, points.length)];
  const speeds = points.map((point, i) =>
    Math.min(topSpeed, Math.sqrt(cornering / Math.abs(curvatureThrough(at(i - 5), point, at(i + 5))))),
  );
  // Backwards, and twice round, so that braking reaches across the start line.
  for (let i = 2 * speeds.length - 1; i >= 0; i--) {
    const stoppable = Math.sqrt(speeds[(i + 1) % speeds.length] ** 2 + 2 * braking * gapBetween(at(i), at(i + 1)));
    speeds[i % speeds.length] = Math.min(speeds[i % speeds.length], stoppable);
  }
  return speeds;
}

export function makePlan(track: Track, style: Style): Plan {
  const offsets = findLine(track, style);
  const points = track.stations.map((station, i) => beside(station, offsets[i]));
  return { offsets, speeds: findSpeeds(points, style) };
}

export function planFor(track: Track, kind: BotKind): Plan {
  const key = `${track.id} ${kind}`;
  const plan = plans.get(key) ?? makePlan(track, STYLES[kind]);
  plans.set(key, plan);
  return plan;
}
