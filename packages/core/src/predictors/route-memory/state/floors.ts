import { clamp } from '../../../math/scalar.js';
import { addScaled, copy, distance, dot, lerp, reject, type Vec3, vec3 } from '../../../math/vector.js';
import type { Kinematics } from './kinematics.js';
import type { Vertical } from './vertical.js';

const MOST_FLOORS = 6;
/** All in seconds, or in seconds of travel at the usual speed. */
const FLOOR_LIFE = 40;
const SAME_HEIGHT = 0.004;
const MARGIN = 0.2;
/** An entity stands while it climbs by less than this share of its usual speed. */
const LEVEL = 0.003;

/** A round patch on which an entity has stood, or off which it has only bounced. */
interface Floor {
  centre: Vec3;
  radius: number;
  /** When it was last touched, on the clock of `Floors.time`. */
  touchedAt: number;
  isStoodOn: boolean;
}

export class Floors {
  /** The last one touched is first. */
  readonly list: Floor[] = [];
  /** Seconds, from any origin. */
  time = 0;
  isStanding = false;
  /** How far below the entity it can expect to land, and the nearest floor that it has stood on. Infinity for none. */
  drop = Infinity;
  firmDrop = Infinity;
  /** The share of its falling speed with which it usually comes back up. */
  bounce = 0;
}

const [point, offset] = [vec3(), vec3()];

export function findFloors(floors: Floors, latest: Kinematics, vertical: Vertical, usualSpeed: number): void {
  const { axis, gravity } = vertical;
  const { position, elapsed } = latest;
  const down = Math.sign(gravity) || -1;
  const climb = -down * dot(latest.velocity, axis);
  const lastClimb = -down * dot(latest.lastVelocity, axis);
  // The top of a jump is level too, for an instant.
  const isFalling = Math.abs(dot(latest.accelerations[0], axis) - gravity) < 0.3 * Math.abs(gravity);
  floors.time += elapsed;
  floors.isStanding = Math.abs(climb) <= LEVEL * usualSpeed && !isFalling;

  const hasLanded = gravity !== 0 && lastClimb < -Math.abs(gravity) * elapsed && climb >= -LEVEL * usualSpeed;
  if (hasLanded) floors.bounce += (Math.min(climb / -lastClimb, 1) - floors.bounce) / 4;
  if (vertical.isNew)
    touch(floors, addScaled(point, position, latest.chord, -latest.span), axis, usualSpeed, elapsed > 0);
  if (floors.isStanding) touch(floors, position, axis, usualSpeed, true);
  else if (hasLanded) {
    // It touched where the line that it came down on meets the line that it goes up on.
    const since = latest.hasSentVelocity ? 0.5 - (down * dot(latest.chordGap, axis)) / (climb - lastClimb) : 1;
    touch(floors, addScaled(point, position, latest.velocity, -clamp(since, 0, 1) * elapsed), axis, usualSpeed, false);
  }
  floors.drop = floors.firmDrop = Infinity;
  if (vertical.isAbove) chooseFloor(floors, latest, usualSpeed);
}

function touch({ list, time }: Floors, where: Vec3, axis: Vec3, usualSpeed: number, isStoodOn: boolean): void {
  const height = dot(where, axis);
  let index = 0;
  while (index < list.length && Math.abs(dot(list[index].centre, axis) - height) > SAME_HEIGHT * usualSpeed) index++;
  const floor = list[index] ?? { centre: copy(vec3(), where), radius: 0, touchedAt: time, isStoodOn };
  if (floor !== list[0]) {
    list.splice(Math.min(index, MOST_FLOORS - 1), 1);
    list.unshift(floor);
  }
  // It grows to the smallest circle round itself and the new point.
  const reach = distance(where, floor.centre);
  if (reach > floor.radius) {
    lerp(floor.centre, floor.centre, where, (reach - floor.radius) / (2 * reach));
    floor.radius = (reach + floor.radius) / 2;
  }
  if (isStoodOn) addScaled(floor.centre, floor.centre, axis, height - dot(floor.centre, axis));
  floor.isStoodOn ||= isStoodOn;
  floor.touchedAt = time;
}

/** The highest floor under the entity. The one that it last left, and the lowest, are taken to reach any distance. */
function chooseFloor(floors: Floors, { position, velocity, axes }: Kinematics, usualSpeed: number): void {
  const { list, time } = floors;
  while (list.length > 0 && time - list[list.length - 1].touchedAt > FLOOR_LIFE) list.pop();
  addScaled(point, position, velocity, MARGIN / 2);
  let deepest = -1;
  for (const floor of list) {
    const drop = dot(position, axes.above) - dot(floor.centre, axes.above);
    if (drop < -SAME_HEIGHT * usualSpeed) continue;
    if (floor.isStoodOn) deepest = Math.max(deepest, drop, 0);
    reject(offset, addScaled(offset, point, floor.centre, -1), axes.above);
    if (floor !== list[0] && dot(offset, offset) > (floor.radius + MARGIN * usualSpeed) ** 2) continue;
    floors.drop = Math.min(floors.drop, Math.max(drop, 0));
    if (floor.isStoodOn) floors.firmDrop = Math.min(floors.firmDrop, Math.max(drop, 0));
  }
  if (floors.firmDrop === Infinity && deepest >= 0) floors.firmDrop = deepest;
  floors.drop = Math.min(floors.drop, floors.firmDrop);
}
