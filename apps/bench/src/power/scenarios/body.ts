import type { Point } from '@ghostline/power';
import { TICK } from '../scenario.js';

const TURN_RATE = 2.5;
const STEP = TICK / 1000;

export interface Body extends Point {
  vx: number;
  vy: number;
  facing: number;
}

export const gap = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export function nearestTo<Item extends Point>(point: Point, items: readonly Item[]): Item | undefined {
  let nearest: Item | undefined;
  for (const item of items) if (!nearest || gap(point, item) < gap(point, nearest)) nearest = item;
  return nearest;
}

/** Turns for one tick, and returns the angle that is left. */
export function turn(body: Body, to: Point): number {
  const error = Math.atan2(to.y - body.y, to.x - body.x) - body.facing;
  const shortest = Math.atan2(Math.sin(error), Math.cos(error));
  const change = Math.max(-TURN_RATE * STEP, Math.min(TURN_RATE * STEP, shortest));
  body.facing += change;
  return Math.abs(shortest - change);
}

/** Walks for one tick, and tells whether it has arrived. */
export function walk(body: Body, to: Point, speed: number): boolean {
  const distance = gap(body, to);
  if (distance < 1e-9) return true;
  turn(body, to);
  const rate = Math.min(speed, distance / STEP) / distance;
  body.vx = (to.x - body.x) * rate;
  body.vy = (to.y - body.y) * rate;
  body.x += body.vx * STEP;
  body.y += body.vy * STEP;
  return distance <= speed * STEP;
}
