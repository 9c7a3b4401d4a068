import { demand } from '@ghostline/core/adapter';
import type { Point } from '../geometry.js';
import { isAmount, isFiniteNumber, isObject } from '../rules.js';

/** A player, or anything else that a player can interact with, as the server knows it. */
export interface Entity extends Point {
  id: string | number;
  /** Per second. Without them, Single Ring takes it to be coming at top speed. */
  vx?: number;
  vy?: number;
  /** Where it looks, in radians from +x towards +y. Default: it sees all round. */
  facing?: number;
  /** Its vision range where it now stands: less in a safe town, say. Default: the manager's. */
  range?: number;
  /** How many ms ago all this was true. A quiet client reports nothing, so its age grows. Default: 0. */
  age?: number;
  /** The delay from the server to this client, in ms. Default: 0. */
  latency?: number;
  /** For this many ms it is out of play: dead, in a lobby, finished or spectating. May be Infinity. Default: 0. */
  absentFor?: number;
}

export type Known = Required<Omit<Entity, 'id' | 'vx' | 'vy' | 'facing'>> &
  Pick<Entity, 'vx' | 'vy' | 'facing'> & { id: string };

const isCoordinate = (value: unknown): boolean => isFiniteNumber(value) && Math.abs(value) <= 1e12;
const isWait = (value: unknown): boolean => typeof value === 'number' && value >= 0;

/** Checks and copies an entity. */
export function readEntity(entity: Entity, usualRange: number): Known {
  const hasId = isObject(entity) && (typeof entity.id === 'string' || isFiniteNumber(entity.id));
  demand(hasId, 'an entity', 'an object with an id, x and y', entity);
  const { id, x, y, vx, vy, facing, range = usualRange, age = 0, latency = 0, absentFor = 0 } = entity;
  const check = (ok: boolean, field: keyof Entity, takes: string): void => {
    if (!ok) demand(false, `"${field}" of entity ${id}`, takes, entity[field]);
  };
  check(isCoordinate(x), 'x', 'a number within ±1e12');
  check(isCoordinate(y), 'y', 'a number within ±1e12');
  check(vx === undefined || isFiniteNumber(vx), 'vx', 'a finite number');
  check(vy === undefined || isFiniteNumber(vy), 'vy', 'a finite number');
  check(facing === undefined || isFiniteNumber(facing), 'facing', 'an angle in radians');
  check(isAmount(range), 'range', 'a distance, 0 or more');
  check(isAmount(age), 'age', 'a number of ms, 0 or more');
  check(isAmount(latency), 'latency', 'a number of ms, 0 or more');
  check(isWait(absentFor), 'absentFor', 'a number of ms, 0 or more, or Infinity');
  return { id: String(id), x, y, vx, vy, facing, range, age, latency, absentFor };
}
