// What is known of one entity from its own snapshots. `updateState` runs the first four parts in order:
//
//   kinematics.ts  its velocity and accelerations, in the axes of travel (axes.ts)
//   vertical.ts    which way is up, and gravity
//   stats.ts       running means, which are the scales of everything else
//   floors.ts      the heights at which it has stood
//   deviation.ts   how closely it has kept to its routes; updated once the route is known
//
// A constant named `…_LIFE` is the time constant of a running mean or a fade.
import type { Vec3 } from '../../../math/vector.js';
import type { History, Observation } from '../../../types/predictor.js';
import { RouteDeviation } from './deviation.js';
import { Floors, findFloors } from './floors.js';
import { Kinematics, measure, turnAxes } from './kinematics.js';
import { MotionStats, updateStats } from './stats.js';
import { findAbove, Vertical } from './vertical.js';

/** All that a forecast knows of an entity, besides its passes. It changes only when a snapshot comes. */
export class EntityState {
  readonly latest = new Kinematics();
  readonly stats = new MotionStats();
  readonly vertical = new Vertical();
  readonly floors = new Floors();
  readonly deviation = new RouteDeviation();
  /** Whether its passes are planned on a course, and not remembered. */
  isOnCourse = false;
}

/** Takes the newest snapshot, which is in the history already. */
export function updateState(state: EntityState, observation: Observation, history: History, up: Vec3): void {
  const { latest, stats, vertical, floors } = state;
  measure(latest, observation, history);
  findAbove(vertical, latest, up);
  turnAxes(latest);
  updateStats(stats, latest);
  if (observation.teleport) floors.list.length = 0;
  findFloors(floors, latest, vertical, stats.speed);
}

/** The unit of acceleration. It is never 0 for an entity that has moved. */
export const agilityOf = ({ agility, speed }: MotionStats): number => agility + 1e-3 * speed;

/** How far a unit acceleration that fades over about a second has moved something after `t` seconds. */
export const reachOfAcceleration = (t: number): number => (t * t) / (2 + 0.8 * t);
