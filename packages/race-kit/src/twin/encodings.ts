import { type Encoding, roadAhead, type Step } from '@ghostline/twin';
import { bearing, centred, clamp, gapBetween, wrapAngle } from '../math.js';
import { type Car, forwardSpeed, sideSpeed, spinAtFullLock } from '../sim/car.js';
import type { Controls } from '../sim/controls.js';
import { checkpointGap, type Rules } from '../sim/racer.js';
import { TICK_RATE } from '../sim/ticks.js';
import { stationAt } from '../track/track.js';
import type { RaceMessages } from './state.js';

export type RaceStep = Step<RaceMessages, Rules>;
type RaceEncoding<Name extends keyof RaceMessages> = Encoding<RaceMessages, Rules, RaceMessages[Name]>;

/** The driver looks ahead in strides of 2 m and this many seconds. */
const STRIDE_TIME = 0.15;
const STRIDES = 10;
/** How long a driver's last real ticks say something about their next. */
const FRESH_TICKS = 45;
/** The rules' network says how far past a line a car is, but only to within this many metres of it. */
const MARGIN = 2;

export const pedalOf = ({ throttle, brake }: Controls): number => throttle - brake;
export const nearLine = (metres: number): number => clamp(metres, -MARGIN, MARGIN);

/** Where a car is, seen from the station nearest to a distance along the track. */
function fromStation(car: Car, distance: number, { track }: Rules): { ahead: number; left: number; turn: number } {
  const { x, z, heading } = stationAt(track, distance);
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const [dx, dz] = [car.x - x, car.z - z];
  return { ahead: dx * sin + dz * cos, left: dx * cos - dz * sin, turn: wrapAngle(car.heading - heading) };
}

/** The steering that would take a car through the centre line's point at a distance along the track. */
function steeringTo(car: Car, distance: number, { track }: Rules): number {
  const speed = Math.max(1, forwardSpeed(car));
  const aim = stationAt(track, distance);
  return (-2 * speed * Math.sin(bearing(car, aim) - car.heading)) / (gapBetween(car, aim) + 1) / spinAtFullLock(speed);
}

function describe({ behaviour, physics, rules }: RaceMessages, world: Rules): number[] {
  const { left, turn } = fromStation(physics, rules.distance, world);
  const { curvature } = stationAt(world.track, rules.distance);
  return [physics.steer, pedalOf(behaviour.controls), forwardSpeed(physics), left / world.track.width, turn, curvature];
}

/** The change in the driver's controls, from their last real ticks, their habits and the road about them. */
export const BEHAVIOUR: RaceEncoding<'behaviour'> = {
  name: 'race behaviour 1',
  window: [20, 8, 3, 0],
  frameSize: 6,
  contextSize: 2 * STRIDES + 26,
  outputs: 2,
  frame(ticksAgo: number, { past, ticksAhead, world }: RaceStep): number[] {
    // The window rests on the last real ticks for as long as they matter, as predicted ones tell nothing new.
    return describe(past(ticksAgo + Math.min(ticksAhead - 1, FRESH_TICKS)), world);
  },
  context({ next, ticksAhead, world }: RaceStep): number[] {
    const { behaviour, physics, rules } = next;
    const { x, z, heading } = physics;
    const speed = Math.max(0, forwardSpeed(physics));
    const stride = 2 + STRIDE_TIME * speed;
    const road = roadAhead(world.track.course, { x, z, heading, distance: rules.distance, stride }, STRIDES);
    // How much too fast the car is for each bend, which is what a driver brakes by.
    const haste = road.slice(2).map((turn) => speed * Math.sqrt(Math.abs(turn) / stride));
    const aims = [2, 3, 5].map((strides) => steeringTo(physics, rules.distance + strides * stride, world));
    const rest = [
      behaviour.controls.steer,
      physics.spin,
      sideSpeed(physics),
      Number(rules.offTrack),
      world.track.width,
    ];
    const { cornering, braking, throttle, apex, entry, jerkiness } = behaviour.habits;
    const habits = [cornering, braking, throttle, behaviour.habits.speed, apex, entry, jerkiness];
    const age = Math.min(ticksAhead / FRESH_TICKS, 1);
    return describe(next, world).concat(
      road,
      haste,
      aims,
      rest,
      habits,
      3 * age,
      3 * Math.exp(-5 * age),
      Math.max(...haste.slice(0, 4)),
    );
  },
  decode(changes: ArrayLike<number>, { next: { behaviour, physics } }: RaceStep): RaceMessages['behaviour'] {
    const steer = clamp(physics.steer + changes[0], -1, 1);
    const pedal = clamp(pedalOf(behaviour.controls) + changes[1], -1, 1);
    return { controls: { steer, throttle: Math.max(0, pedal), brake: Math.max(0, -pedal) }, habits: behaviour.habits };
  },
};

/** One tick's change in forward speed, sideways speed, spin and steering. Position and heading are integrated. */
export const PHYSICS: RaceEncoding<'physics'> = {
  name: 'race physics 1',
  window: [],
  frameSize: 0,
  contextSize: 8,
  outputs: 4,
  context({ next: { behaviour, physics, rules } }: RaceStep): number[] {
    const { steer, throttle, brake } = behaviour.controls;
    const motion = [forwardSpeed(physics), sideSpeed(physics), physics.spin, physics.steer];
    return [...motion, steer - physics.steer, throttle, brake, Number(rules.offTrack)];
  },
  decode(changes: ArrayLike<number>, { tick, world, next: { physics: car } }: RaceStep): Car | undefined {
    if (tick <= world.startTick) return undefined;
    const [sin, cos] = [Math.sin(car.heading), Math.cos(car.heading)];
    const vx = car.vx + changes[0] * sin + changes[1] * cos;
    const vz = car.vz + changes[0] * cos - changes[1] * sin;
    const spin = car.spin + changes[2];
    const heading = wrapAngle(car.heading + spin / TICK_RATE);
    const steer = clamp(car.steer + changes[3], -1, 1);
    return { x: car.x + vx / TICK_RATE, z: car.z + vz / TICK_RATE, heading, vx, vz, spin, steer };
  },
};

/** Metres from a car's last distance to its next checkpoint, and how many more come after that one in its lap. */
export function checkpointsAhead({ next: { rules }, world: { track } }: RaceStep): { metres: number; more: number } {
  const gap = checkpointGap(track);
  const lapEnd = Math.round(((rules.lapsDone + 1) * track.course.length) / gap);
  return { metres: (rules.checkpoint + 1) * gap - rules.distance, more: lapEnd - rules.checkpoint - 1 };
}

/**
 * The distance gained, how far the car is past the edge of the road and past its next checkpoint, and whether that one
 * ends the lap. It never times a lap, finishes a race or puts a car back.
 */
export const RULES: RaceEncoding<'rules'> = {
  name: 'race rules 1',
  window: [],
  frameSize: 0,
  contextSize: 6,
  outputs: 4,
  context(step: RaceStep): number[] {
    const { next, world } = step;
    const { distance } = next.rules;
    const { ahead, left } = fromStation(next.physics, distance, world);
    const station = stationAt(world.track, distance);
    const sinceStation = centred(distance - station.distance, world.track.course.length);
    const inside = left * station.curvature;
    const { metres, more } = checkpointsAhead(step);
    const lines = [Math.min(metres, 2 * MARGIN), Math.min(more, 4)];
    return [ahead - sinceStation, inside, inside * ahead, Math.abs(left) - world.track.width / 2, ...lines];
  },
  decode(outputs: ArrayLike<number>, { next: { rules } }: RaceStep): RaceMessages['rules'] {
    return {
      ...rules,
      distance: rules.distance + outputs[0],
      offTrack: outputs[1] > 0,
      checkpoint: rules.checkpoint + Number(outputs[2] >= 0),
      lapsDone: rules.lapsDone + Number(outputs[2] >= 0 && outputs[3] > 0.5),
    };
  },
};
