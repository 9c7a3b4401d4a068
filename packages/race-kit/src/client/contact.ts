import type { StateMessage } from '../protocol/messages.js';
import { type Car, stepCar } from '../sim/car.js';
import { collide, collideAll } from '../sim/collision.js';
import type { Controls } from '../sim/controls.js';
import { ticksIn } from '../sim/ticks.js';

/** A solid rival, as the client simulates it beside the player's own car. It holds the controls that the server last saw. */
export interface RivalBody extends Car {
  readonly id: string;
  readonly driving: Controls & { offTrack: boolean };
  /** The tick that it has reached, and that of the server state it came from. */
  tick: number;
  readonly stateTick: number;
  /** When it last touched the player's car, in this prediction. */
  bumpTick?: number;
}

/** Held controls say nothing of where a car is after this long. By then the player's own car is see-through too. */
const LONGEST_PREDICTION = ticksIn(0.75);

/** The cars that the player's own can touch: none while it is see-through. */
export function bodiesIn({ cars }: StateMessage, ownId: string): RivalBody[] {
  if (cars.find(({ id }) => id === ownId)?.seeThrough) return [];
  return cars.flatMap(({ id, driving, tick, x, z, heading, vx, vz, spin, steer }) =>
    driving && id !== ownId ? { id, driving, tick, stateTick: tick, x, z, heading, vx, vz, spin, steer } : [],
  );
}

function driveTo(body: RivalBody, tick: number): void {
  for (; body.tick < tick; body.tick++) stepCar(body, body.driving, body.driving.offTrack);
}

/** As the server does: bumps `own`, in place, against the rivals at the tick before. Returns the rivals at `tick`. */
export function stepContact(own: Car, before: readonly RivalBody[], tick: number, startTick: number): RivalBody[] {
  const bodies = before.filter(({ stateTick }) => tick - stateTick <= LONGEST_PREDICTION).map((body) => ({ ...body }));
  if (tick <= startTick) return bodies.map((body) => ({ ...body, tick }));
  for (const body of bodies) driveTo(body, tick - 1);
  const inStep = bodies.filter((body) => body.tick === tick - 1);
  collideAll(inStep);
  for (const body of inStep) {
    if (collide(body, own)) body.bumpTick = tick;
    driveTo(body, tick);
  }
  return bodies;
}
