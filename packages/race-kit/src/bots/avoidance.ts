import { clamp, type Placement, type Point } from '../math.js';
import { type Car, forwardSpeed } from '../sim/car.js';
import { CAR_LENGTH } from '../sim/collision.js';
import type { Racer } from '../sim/racer.js';
import { stationAt, type Track } from '../track/track.js';

/** What the cars around a bot leave open to it. */
export interface Clearance {
  /** The band of road to aim within, in metres to the left of the centre line. */
  leftmost: number;
  rightmost: number;
  /** In m/s. */
  speedLimit: number;
}

// Lengths are in metres, and times in seconds.
const SIGHT = 60;
/** Between the middles of two cars: the gap to pass at, and the gap below which one is in the other's way. */
const PASSING_GAP = 3.4;
const BLOCKING_GAP = 2.5;
const FOLLOWING_GAP = CAR_LENGTH + 1.5;
/** A bot pulls out this long before it would reach the car ahead. */
const PULL_OUT_TIME = 1.6;
/** Sideways motion is followed this far ahead. */
const DRIFT_TIME = 0.4;
/** In m/s². */
const BRAKING = 12;
/** In m/s. A bot never stops, or it could not steer round a parked car. */
const CRAWL = 4;
/** A car whose path crosses the bot's within this time, and within this distance of it, is given way to. */
const CROSSING_TIME = 1.5;
const CROSSING_GAP = 7;

const ahead = ({ heading }: Placement, x: number, z: number): number => x * Math.sin(heading) + z * Math.cos(heading);
const left = ({ heading }: Placement, x: number, z: number): number => x * Math.cos(heading) - z * Math.sin(heading);
const offset = (from: Point, to: Point): [number, number] => [to.x - from.x, to.z - from.z];

/** Where the road crosses itself, the car that would get there second brakes. */
function mustGiveWay(car: Car, other: Car): boolean {
  const [x, z] = offset(car, other);
  const [vx, vz] = [other.vx - car.vx, other.vz - car.vz];
  const time = -(x * vx + z * vz) / (vx * vx + vz * vz);
  const [missX, missZ] = [x + vx * time, z + vz * time];
  const isClose = time > 0 && time < CROSSING_TIME && Math.hypot(missX, missZ) < CROSSING_GAP;
  return isClose && ahead(car, missX, missZ) > ahead(other, -missX, -missZ);
}

/** Leaves room for the cars alongside, pulls out to pass slower ones, and brakes for those still in the way. */
export function findClearance(racer: Racer, traffic: readonly Car[], track: Track): Clearance {
  const clearance = { leftmost: Infinity, rightmost: -Infinity, speedLimit: Infinity };
  const here = stationAt(track, racer.distance);
  const ownLeft = left(here, ...offset(here, racer));
  const ownLeftSoon = ownLeft + DRIFT_TIME * left(here, racer.vx, racer.vz);
  const edge = track.width / 2 - 1;

  for (const other of traffic) {
    if (other === racer || Math.hypot(...offset(racer, other)) > SIGHT) continue;
    const gap = ahead(here, ...offset(racer, other));
    const there = stationAt(track, racer.distance + gap);
    const [speed, drift] = [ahead(there, other.vx, other.vz), left(there, other.vx, other.vz)];
    if (Math.abs(drift) > Math.max(speed, 2 * CRAWL)) {
      if (mustGiveWay(racer, other)) clearance.speedLimit = CRAWL;
      continue;
    }
    const otherLeft = left(there, ...offset(there, other));
    const reach = FOLLOWING_GAP + 3 + PULL_OUT_TIME * Math.max(0, forwardSpeed(racer) - speed);
    if (gap < -FOLLOWING_GAP || gap > reach || Math.abs(otherLeft) > edge + PASSING_GAP) continue;

    const otherLeftSoon = otherLeft + DRIFT_TIME * drift;
    let side = ownLeft > otherLeft ? 1 : -1;
    if (gap > CAR_LENGTH && side * otherLeftSoon + BLOCKING_GAP > edge) side = -side;
    if (side > 0) clearance.rightmost = Math.max(clearance.rightmost, otherLeftSoon + PASSING_GAP);
    else clearance.leftmost = Math.min(clearance.leftmost, otherLeftSoon - PASSING_GAP);

    const [apart, apartSoon] = [ownLeft - otherLeft, ownLeftSoon - otherLeftSoon];
    const isInTheWay = Math.min(Math.abs(apart), Math.abs(apartSoon)) < BLOCKING_GAP || apart * apartSoon < 0;
    if (gap <= 0 || !isInTheWay) continue;
    const spare = gap - FOLLOWING_GAP;
    const closing = spare > 0 ? Math.sqrt(2 * BRAKING * spare) : spare;
    clearance.speedLimit = clamp(speed + closing, CRAWL, clearance.speedLimit);
  }
  return clearance;
}

/** The nearest offset to `wanted` that is clear. Squeezed from both sides, it is the middle of what is left. */
export const keepClear = (wanted: number, { leftmost, rightmost }: Clearance): number =>
  rightmost > leftmost ? (leftmost + rightmost) / 2 : clamp(wanted, rightmost, leftmost);
