import { isNumber, isObject, readRotation, readVector } from '../check.js';
import { setQuat } from '../math/quaternion.js';
import { scale, zero } from '../math/vector.js';
import type { Observation, StrategyFix } from '../types/predictor.js';
import type { EntityId } from '../types/remotes.js';
import { MOST_VALUES } from './values.js';
import type { World } from './world.js';

/** Beyond this many ms, a time is too coarse to count in. */
const LATEST_TIME = 1e14;
const VECTOR = '{ x, y, z? } or an array of 2 or 3 finite numbers';

/** What each field takes, for the warning about an invalid snapshot. */
export const FIELD_TAKES = {
  snapshot: 'an object with a position',
  time: 'a finite number of ms',
  position: VECTOR,
  velocity: VECTOR,
  acceleration: VECTOR,
  rotation: 'a quaternion ({ x, y, z, w } or an array of 4) or one angle in radians; convert an Euler first',
  angularVelocity: `a finite number or ${VECTOR}`,
  teleport: 'true or false',
  strategy: '{ hash, id, distance, speed }, as the sender made it',
  parent: "an entity's id",
  values: `an object of up to ${MOST_VALUES} finite numbers`,
} as const;

/** JSON and most codecs write an absent field as null. */
const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

export const isId = (id: unknown): id is EntityId => typeof id === 'string' || Number.isFinite(id);

/** A game may pass a whole scene object as a snapshot, whose own `parent` is another. */
const isInstance = (value: unknown): boolean =>
  isObject(value) && !Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype;

function areValues(values: unknown): boolean {
  const entries = isObject(values) && !Array.isArray(values) ? Object.entries(values) : undefined;
  const isFit = ([name, value]: [string, unknown]): boolean =>
    (isNumber(value) || !isGiven(value)) && name !== '__proto__';
  return entries !== undefined && entries.length <= MOST_VALUES && entries.every(isFit);
}

function readStrategy(value: unknown): StrategyFix | undefined {
  if (!isObject(value)) return undefined;
  const { hash, id, distance, speed } = value;
  const isValid = isNumber(hash) && isNumber(id) && isNumber(distance) && isNumber(speed);
  return isValid && hash === hash >>> 0 && id === id >>> 0 ? { hash, id, distance, speed } : undefined;
}

/** Copies a snapshot into `out`, in ms and seconds, with a time of NaN if it has none. Returns the first field that is wrong, if any. */
export function readSnapshot(
  out: Observation,
  snapshot: unknown,
  { up, timeUnit, velocityUnit }: Pick<World, 'up' | 'timeUnit' | 'velocityUnit'>,
): keyof typeof FIELD_TAKES | undefined {
  if (!isObject(snapshot)) return 'snapshot';
  const { time, position, velocity, acceleration, rotation, angularVelocity, teleport, parent, values } = snapshot;
  const { sent } = out;
  sent.velocity = isGiven(velocity);
  sent.acceleration = isGiven(acceleration);
  sent.rotation = isGiven(rotation);
  sent.angularVelocity = isGiven(angularVelocity);
  zero(out.velocity);
  zero(out.acceleration);
  zero(out.angularVelocity);
  setQuat(out.rotation, 0, 0, 0, 1);

  out.time = isNumber(time) ? time * timeUnit : Number.NaN;
  if (isGiven(time) && !(Math.abs(out.time) < LATEST_TIME)) return 'time';
  if (!readVector(out.position, position)) return 'position';
  if (sent.velocity && !readVector(out.velocity, velocity)) return 'velocity';
  if (sent.acceleration && !readVector(out.acceleration, acceleration)) return 'acceleration';
  if (sent.rotation && !readRotation(out.rotation, rotation, up)) return 'rotation';
  if (isNumber(angularVelocity)) scale(out.angularVelocity, up, angularVelocity);
  else if (sent.angularVelocity && !readVector(out.angularVelocity, angularVelocity)) return 'angularVelocity';
  if (isGiven(teleport) && typeof teleport !== 'boolean' && teleport !== 0 && teleport !== 1) return 'teleport';
  out.strategy = readStrategy(snapshot.strategy);
  if (isGiven(snapshot.strategy) && !out.strategy) return 'strategy';
  // A schema's empty string is its way to say none.
  out.parent = isId(parent) && parent !== '' ? String(parent) : undefined;
  if (isGiven(parent) && !isId(parent) && !isInstance(parent)) return 'parent';
  if (isGiven(values) && typeof values !== 'function' && !areValues(values)) return 'values';

  const perSecond = 1000 / velocityUnit;
  scale(out.velocity, out.velocity, perSecond);
  scale(out.angularVelocity, out.angularVelocity, perSecond);
  scale(out.acceleration, out.acceleration, perSecond ** 2);
  out.clockShift = 0;
  out.teleport = Boolean(teleport);
  out.late = false;
  return undefined;
}
