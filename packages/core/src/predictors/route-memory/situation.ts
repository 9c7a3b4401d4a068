import type { Vec3 } from '../../math/vector.js';
import type { History, Observation } from '../../types/predictor.js';
import { Floors, findFloors } from './floors.js';
import { Habits, learnHabits } from './habits.js';
import { Kinematics, measure, turnAxes } from './kinematics.js';
import { Loyalty } from './loyalty.js';
import { findAbove, Vertical } from './vertical.js';

/** All that a forecast knows of an entity, besides its passes. It changes only when a snapshot comes. */
export class Situation {
  readonly now = new Kinematics();
  readonly habits = new Habits();
  readonly vertical = new Vertical();
  readonly floors = new Floors();
  readonly loyalty = new Loyalty();
  /** Whether its passes are planned on a course, and not remembered. */
  isOnCourse = false;
}

/** Takes the newest snapshot, which is in the history already. */
export function updateSituation(situation: Situation, observation: Observation, history: History, up: Vec3): void {
  const { now, habits, vertical, floors } = situation;
  measure(now, observation, history);
  findAbove(vertical, now, up);
  turnAxes(now);
  learnHabits(habits, now);
  if (observation.teleport) floors.list.length = 0;
  findFloors(floors, now, vertical, habits.speed);
}

/** The unit of acceleration. It is never 0 for an entity that has moved. */
export const agilityOf = ({ agility, speed }: Habits): number => agility + 1e-3 * speed;

/** How far a unit acceleration that fades over about a second has moved something after `t` seconds. */
export const pushed = (t: number): number => (t * t) / (2 + 0.8 * t);
