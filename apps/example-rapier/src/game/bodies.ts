import type { Quat, Vec3 } from '@ghostline/core';

/** All that a replay needs of one body. Timers and counts are in `values`, so that they are rolled back too. */
export interface GameBody {
  position: Vec3;
  rotation: Quat;
  velocity: Vec3;
  angularVelocity: Vec3;
  values: Record<string, number>;
}
export type Bodies = Record<string, GameBody>;
export type Kind = 'ball' | 'shot' | 'car';
export type Team = 'blue' | 'orange';

export const BALL_RADIUS = 1.2;
export const SHOT_RADIUS = 0.3;
/** Half of each side. A car faces its own +z, and hovers, so that it needs no wheels. */
export const CAR = { x: 0.9, y: 0.4, z: 1.5 };
const CAR_HEIGHT = 0.55;

/** Ids are like `ball`, `blue-1` and `shot-blue-1-7`. */
export const kindOf = (id: string): Kind => (id.startsWith('ball') ? 'ball' : id.startsWith('shot') ? 'shot' : 'car');
export const teamOf = (id: string): Team => (id.includes('blue') ? 'blue' : 'orange');
export const headingOf = ({ y, w }: Quat): number => 2 * Math.atan2(y, w);

export const bodyAt = (position: Vec3, values: GameBody['values'], heading = 0): GameBody => ({
  position,
  rotation: { x: 0, y: Math.sin(heading / 2), z: 0, w: Math.cos(heading / 2) },
  velocity: { x: 0, y: 0, z: 0 },
  angularVelocity: { x: 0, y: 0, z: 0 },
  values,
});

export const newBall = (x = 0, z = 0): GameBody => bodyAt({ x, y: 4, z }, { kickOffIn: 0 });

export function newCar(team: Team, z: number): GameBody {
  const side = team === 'blue' ? -1 : 1;
  return bodyAt({ x: 18 * side, y: CAR_HEIGHT, z }, { boost: 0, reload: 0, shots: 0 }, (-side * Math.PI) / 2);
}

/** The space between a car and a ball, in metres. It is below 0 where they overlap. */
export function gapBetween(car: Pick<GameBody, 'position' | 'rotation'>, ball: Vec3): number {
  const [sin, cos] = [Math.sin(headingOf(car.rotation)), Math.cos(headingOf(car.rotation))];
  const [x, y, z] = [ball.x - car.position.x, ball.y - car.position.y, ball.z - car.position.z];
  const beyond = [Math.abs(x * cos - z * sin) - CAR.x, Math.abs(y) - CAR.y, Math.abs(x * sin + z * cos) - CAR.z];
  return Math.hypot(...beyond.map((each) => Math.max(each, 0))) + Math.min(Math.max(...beyond), 0) - BALL_RADIUS;
}
