import type { Place } from './level.js';
import type { Runner } from './runner.js';

export const ACTIONS = ['stand', 'run', 'jump'] as const;

/** What cannot be blended. */
export interface Look {
  action: (typeof ACTIONS)[number];
  facing: number;
}

/** A snapshot, as Ghostline takes it. The lift's has only a time and a place. */
export interface State extends Place {
  time: number;
  velocity?: Place;
  parent?: 'lift';
  values?: { stamina: number };
  data?: Look;
}

export type ToServer = { type: 'ping'; sentAt: number } | { type: 'move'; state: State };

export type ToClient =
  | { type: 'pong'; sentAt: number; time: number }
  | { type: 'move'; id: string; state: State }
  | { type: 'leave'; id: string; time: number };

export const lookOf = ({ isStanding, velocity, facing }: Runner): Look => ({
  action: isStanding ? (velocity.x ? 'run' : 'stand') : 'jump',
  facing,
});

/** A rider tells where it is on the lift, so that it is drawn there wherever the lift is drawn. */
export function stateOf(runner: Runner, time: number): State {
  const { x, y, velocity, stamina, isRiding, lift } = runner;
  const place = isRiding && lift ? { parent: 'lift' as const, x: x - lift.x, y: y - lift.y } : { x, y };
  return { time, ...place, velocity: { ...velocity }, values: { stamina }, data: lookOf(runner) };
}
