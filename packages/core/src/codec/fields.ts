import { demand, isNumber, isObject } from '../check.js';
import { quat, turnBetween, turnBy } from '../math/quaternion.js';
import { centred } from '../math/scalar.js';
import { type Vec3, vec3 } from '../math/vector.js';
import { createObservation } from '../remotes/observation.js';
import { FIELD_TAKES, isId, readSnapshot } from '../remotes/validate.js';
import { MOST_VALUES } from '../remotes/values.js';
import type { EntityId, Snapshot } from '../types/remotes.js';
import { DecodeError, LARGEST_COUNT, type Reader, type Writer } from './bytes.js';

export type Steps = Readonly<Record<'time' | 'position' | 'velocity' | 'angle', number>>;

/** The time of the snapshot before, in steps. In a batch, each time is written as a difference from it. */
export interface TimeBase {
  count: number;
}

// Which fields follow. The common ones come first, to fit in one byte.
const TIME = 1;
const VELOCITY = 2;
const ANGLE = 4;
const QUATERNION = 8;
const STRATEGY = 16;
const NO_Y = 32;
const NO_Z = 64;
const TELEPORT = 128;
const ACCELERATION = 256;
const SPIN_RATE = 512;
const SPIN_VECTOR = 1024;
const DATA = 2048;
const PARENT = 4096;
const VALUES = 8192;
const ALL_FLAGS = 16_383;

const state = /* @__PURE__ */ createObservation();
const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(4));
const UNTURNED = /* @__PURE__ */ quat();
/** Every field is written as it was given, so no unit is converted, and any axis serves for checking an angle. */
const AS_GIVEN = { up: /* @__PURE__ */ vec3(0, 1, 0), timeUnit: 1, velocityUnit: 1000 };

function countOf(field: string, value: number, step: number): number {
  const count = Math.round(value / step);
  if (Math.abs(count) <= LARGEST_COUNT) return count;
  throw new RangeError(`Ghostline: "${field}" holds ${value}, which is too large to encode in steps of ${step}`);
}

export function writeId(out: Writer, id: EntityId): void {
  demand(typeof id === 'string' || Number.isFinite(id), 'an id in a batch', 'a string or a finite number', id);
  if (typeof id === 'number' && Number.isInteger(id) && id >= 0 && id <= LARGEST_COUNT) out.unsigned(2 * id);
  else {
    out.unsigned(2 * String(id).length + 1);
    out.text(String(id));
  }
}

export function readId(from: Reader): EntityId {
  const head = from.unsigned();
  return head % 2 ? from.text((head - 1) / 2) : head / 2;
}

function jsonOf(data: unknown): string {
  const text = JSON.stringify(data);
  demand(text !== undefined, '"data" in a snapshot to encode', 'something that JSON can hold', data);
  return text;
}

export const needsVersion2 = (snapshot: Snapshot | undefined): boolean =>
  isId(snapshot?.parent) || isObject(snapshot?.values);

function flagsOf({ rotation, angularVelocity, values, data }: Snapshot): number {
  const { time, position, velocity, acceleration, sent } = state;
  const isFlat = (axis: keyof Vec3): boolean => !position[axis] && !velocity[axis] && !acceleration[axis];
  return (
    (Number.isNaN(time) ? 0 : TIME) |
    (sent.velocity ? VELOCITY : 0) |
    (sent.rotation ? (isNumber(rotation) ? ANGLE : QUATERNION) : 0) |
    (state.strategy ? STRATEGY : 0) |
    (isFlat('y') ? NO_Y : 0) |
    (isFlat('z') ? NO_Z : 0) |
    (state.teleport ? TELEPORT : 0) |
    (sent.acceleration ? ACCELERATION : 0) |
    (sent.angularVelocity ? (isNumber(angularVelocity) ? SPIN_RATE : SPIN_VECTOR) : 0) |
    (data === undefined ? 0 : DATA) |
    (state.parent === undefined ? 0 : PARENT) |
    (isObject(values) ? VALUES : 0)
  );
}

export function writeFields(out: Writer, snapshot: Snapshot, steps: Steps, base: TimeBase): void {
  const fault = readSnapshot(state, snapshot, AS_GIVEN);
  if (fault) {
    demand(
      false,
      `"${fault}" in a snapshot to encode`,
      FIELD_TAKES[fault],
      fault === 'snapshot' ? snapshot : snapshot[fault],
    );
  }
  const flags = flagsOf(snapshot);
  const number = (field: string, value: number, step: number): void => out.signed(countOf(field, value, step));
  const vector = (field: string, { x, y, z }: Vec3, step: number, omitted = flags): void => {
    number(field, x, step);
    if (!(omitted & NO_Y)) number(field, y, step);
    if (!(omitted & NO_Z)) number(field, z, step);
  };

  out.unsigned(flags);
  if (flags & TIME) {
    const count = countOf('time', state.time, steps.time);
    out.signed(count - base.count);
    base.count = count;
  }
  vector('position', state.position, steps.position);
  if (flags & VELOCITY) vector('velocity', state.velocity, steps.velocity);
  if (flags & ACCELERATION) vector('acceleration', state.acceleration, steps.velocity);
  if (flags & ANGLE) number('rotation', centred(snapshot.rotation as number, 2 * Math.PI), steps.angle);
  if (flags & QUATERNION) vector('rotation', turnBetween(vec3(), UNTURNED, state.rotation), steps.angle, 0);
  if (flags & SPIN_RATE) number('angularVelocity', snapshot.angularVelocity as number, steps.angle);
  if (flags & SPIN_VECTOR) vector('angularVelocity', state.angularVelocity, steps.angle, 0);
  if (state.strategy) {
    out.fixed(state.strategy.hash, 4);
    out.unsigned(state.strategy.id);
    number('strategy', state.strategy.distance, steps.position);
    number('strategy', state.strategy.speed, steps.velocity);
  }
  if (flags & DATA) {
    const text = jsonOf(snapshot.data);
    out.unsigned(text.length);
    out.text(text);
  }
  if (flags & PARENT) writeId(out, snapshot.parent as EntityId);
  if (flags & VALUES) writeValues(out, snapshot.values ?? {});
}

/** Values come in any unit, so each is a 32-bit float: whole numbers are exact up to 16 million. */
function writeValues(out: Writer, values: Readonly<Record<string, number>>): void {
  const given = Object.entries(values).filter(([, value]) => isNumber(value));
  out.unsigned(given.length);
  for (const [name, value] of given) {
    out.unsigned(name.length);
    out.text(name);
    float.setFloat32(0, value);
    out.fixed(float.getUint32(0), 4);
  }
}

function readValues(from: Reader): Record<string, number> {
  const length = from.unsigned();
  if (length > MOST_VALUES) throw new DecodeError('damaged', `it is damaged: it claims ${length} values`);
  const entries = Array.from({ length }, () => {
    const name = from.text(from.unsigned());
    float.setUint32(0, from.fixed(4));
    return [name, float.getFloat32(0)];
  });
  return Object.fromEntries(entries);
}

function parseData(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new DecodeError('damaged', 'it is damaged: its "data" is not JSON');
  }
}

export function readFields(from: Reader, steps: Steps, base: TimeBase): Snapshot {
  const flags = from.unsigned();
  if (flags > ALL_FLAGS) throw new DecodeError('damaged', 'it is damaged: it names a field that does not exist');
  // Dividing by 100 gives 0.07 where multiplying by 0.01 gives 0.07000000000000001.
  const scaled = (count: number, step: number): number => (step < 1 ? count / (1 / step) : count * step);
  const number = (step: number): number => scaled(from.signed(), step);
  const vector = (step: number, omitted = flags): Vec3 =>
    vec3(number(step), omitted & NO_Y ? 0 : number(step), omitted & NO_Z ? 0 : number(step));

  if (flags & TIME) base.count += from.signed();
  const snapshot: Snapshot = { position: vector(steps.position) };
  if (flags & TIME) snapshot.time = scaled(base.count, steps.time);
  if (flags & VELOCITY) snapshot.velocity = vector(steps.velocity);
  if (flags & ACCELERATION) snapshot.acceleration = vector(steps.velocity);
  if (flags & ANGLE) snapshot.rotation = number(steps.angle);
  if (flags & QUATERNION) snapshot.rotation = turnBy(quat(), UNTURNED, vector(steps.angle, 0), 1);
  if (flags & SPIN_RATE) snapshot.angularVelocity = number(steps.angle);
  if (flags & SPIN_VECTOR) snapshot.angularVelocity = vector(steps.angle, 0);
  if (flags & STRATEGY) {
    const [hash, id] = [from.fixed(4), from.unsigned()];
    snapshot.strategy = { hash, id, distance: number(steps.position), speed: number(steps.velocity) };
  }
  if (flags & TELEPORT) snapshot.teleport = true;
  if (flags & DATA) snapshot.data = parseData(from.text(from.unsigned()));
  if (flags & PARENT) snapshot.parent = readId(from);
  if (flags & VALUES) snapshot.values = readValues(from);
  return snapshot;
}
