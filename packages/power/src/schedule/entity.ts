import { demand } from '@ghostline/core/internal/check';
import { type Point, wrapAngle } from '../geometry.js';
import { isAmount, isFiniteNumber, isObject } from '../rules.js';
import type { Key } from './key.js';
import type { Recency } from './recency.js';

/** A player, or anything else that a player can interact with, as the server knows it. */
export interface Entity extends Point {
  /** Unique in the world. `1` and `'1'` are the same. */
  id: string | number;
  /** Its velocity along x, per second. Without this and `vy`, Single Ring takes it to be coming at top speed. */
  vx?: number;
  /** Its velocity along y, per second. */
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

/** The manager's copy of an entity. It is rewritten in place: new ones each tick would swamp the collector. */
export class TrackedEntity implements Point {
  x = 0;
  y = 0;
  /** These three are NaN when unknown: a field that may be undefined boxes each number written to it. */
  vx = Number.NaN;
  vy = Number.NaN;
  facing = Number.NaN;
  range = 0;
  age = 0;
  latency = 0;
  absentFor = 0;
  /** How fast it turned between its last two reports, in radians a second. */
  spin = 0;
  #reportedAt = Number.NEGATIVE_INFINITY;
  /** The number of the last update that listed it. */
  listedIn = 0;

  constructor(
    readonly id: Key,
    readonly recency: Recency,
  ) {}

  copy(entity: Entity, usualRange: number, now: number): void {
    const elapsed = now - (entity.age ?? 0) - this.#reportedAt;
    if (elapsed >= 1) {
      const turned = (entity.facing ?? Number.NaN) - this.facing || 0;
      this.spin = (1000 * wrapAngle(turned)) / elapsed;
      this.#reportedAt = now - (entity.age ?? 0);
    }
    this.x = entity.x;
    this.y = entity.y;
    this.vx = entity.vx ?? Number.NaN;
    this.vy = entity.vy ?? Number.NaN;
    this.facing = entity.facing ?? Number.NaN;
    this.range = entity.range ?? usualRange;
    this.age = entity.age ?? 0;
    this.latency = entity.latency ?? 0;
    this.absentFor = entity.absentFor ?? 0;
  }
}

const isCoordinate = (value: unknown): boolean => isFiniteNumber(value) && Math.abs(value) <= 1e12;
const isWait = (value: unknown): boolean => typeof value === 'number' && value >= 0;

export function checkEntity(entity: Entity): void {
  const hasId = isObject(entity) && (typeof entity.id === 'string' || isFiniteNumber(entity.id));
  demand(hasId, 'an entity', 'an object with an id, x and y', entity);
  const { id, x, y, vx, vy, facing, range = 0, age = 0, latency = 0, absentFor = 0 } = entity;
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
}
