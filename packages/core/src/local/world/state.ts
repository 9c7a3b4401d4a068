import { isObject } from '../../check.js';
import type { Vec3 } from '../../math/vector.js';
import { createObservation } from '../../remotes/observation.js';
import { readSnapshot } from '../../remotes/validate.js';
import type { Observation } from '../../types/predictor.js';
import type { BodyState, WorldState } from './types.js';

const MOST_BODIES = 100_000;

/** A body's motion in one form, whatever form it was given in. Undefined if it is malformed. */
export function readBody(body: unknown, up: Vec3): Observation | undefined {
  const out = createObservation();
  return readSnapshot(out, body, { up, timeUnit: 1, velocityUnit: 1000 }) ? undefined : out;
}

const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const isEffect = (value: unknown): boolean =>
  isObject(value) && typeof value.key === 'string' && Number.isSafeInteger(value.tick);

/** The motion of each body of a state by id, or undefined if any part of the state is malformed. */
export function readState(state: WorldState<unknown>, up: Vec3): Map<string, Observation> | undefined {
  if (!isObject(state) || !Number.isSafeInteger(state.tick) || !isObject(state.bodies)) return undefined;
  const [inputs, effects] = [state.inputs ?? {}, state.effects ?? []];
  if (!isObject(inputs) || !Object.values(inputs).every(isList) || !isList(effects) || !effects.every(isEffect))
    return undefined;
  const motions = new Map<string, Observation>();
  for (const [id, body] of Object.entries<BodyState>(state.bodies)) {
    const motion = readBody(body, up);
    if (!motion || motions.size === MOST_BODIES) return undefined;
    motions.set(id, motion);
  }
  return motions;
}

/** An id comes from the network, so it may be a name that every object inherits. */
export const own = <Value>(record: Readonly<Record<string, Value>> | undefined, id: string): Value | undefined =>
  record && Object.hasOwn(record, id) ? record[id] : undefined;
