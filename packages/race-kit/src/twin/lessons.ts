import type { Lesson } from '@ghostline/twin/train';
import { centred, clamp, gapBetween } from '../math.js';
import { forwardSpeed, sideSpeed } from '../sim/car.js';
import { HALF_CAR, type Rules } from '../sim/racer.js';
import { ticksIn } from '../sim/ticks.js';
import { BEHAVIOUR, checkpointsAhead, nearLine, PHYSICS, pedalOf, type RaceStep, RULES } from './encodings.js';
import { BARE, type Driven, EXACT, type RaceMessages } from './state.js';

type RaceLesson<Name extends keyof RaceMessages> = Lesson<Driven, RaceMessages, Rules, Name>;

/** A car that has drifted from its recording is led back as if by a critically damped spring of this rate, per second. */
const RETURN_RATE = 2;
/** About what full steering and a full pedal give, in m/s². */
const STEERING_PULL = 28;
const PEDAL_PULL = 18;
/** Targets may pass the ends of a pedal's travel, or their mean would never reach those ends. */
const OVERREACH = 1.3;
const WHEEL_REACH = 0.15;

export const positionError = (a: Driven, b: Driven): number => gapBetween(a.racer, b.racer);

export const behaviourLesson: RaceLesson<'behaviour'> = {
  model: EXACT,
  engine: 'behaviour',
  encoding: BEHAVIOUR,
  rollOut: ticksIn(1),
  scales: [0.1, 0.3],
  distance: positionError,
  target({ next: { behaviour, physics: car } }: RaceStep, recorded: (ticksOn: 0 | 1) => RaceMessages): number[] {
    const real = recorded(0).physics;
    const spring = (gap: number, rate: number): number => RETURN_RATE * (RETURN_RATE * gap + 2 * rate);
    const pull = { ...car, vx: spring(real.x - car.x, real.vx - car.vx), vz: spring(real.z - car.z, real.vz - car.vz) };
    const { controls } = recorded(1).behaviour;
    const steer = controls.steer - sideSpeed(pull) / STEERING_PULL;
    const pedal = pedalOf(controls) + forwardSpeed(pull) / PEDAL_PULL;
    // The wheels turn only so fast, so all steering past that has the same effect.
    return [
      clamp(steer - car.steer, -WHEEL_REACH, WHEEL_REACH),
      clamp(pedal, -OVERREACH, OVERREACH) - pedalOf(behaviour.controls),
    ];
  },
};

export const physicsLesson: RaceLesson<'physics'> = {
  model: BARE,
  engine: 'physics',
  encoding: PHYSICS,
  rollOut: ticksIn(1),
  distance: positionError,
  target(step: RaceStep): number[] {
    const car = step.next.physics;
    const after = EXACT.physics.predict(step) ?? car;
    const change = { ...car, vx: after.vx - car.vx, vz: after.vz - car.vz };
    return [forwardSpeed(change), sideSpeed(change), after.spin - car.spin, after.steer - car.steer];
  },
};

export const rulesLesson: RaceLesson<'rules'> = {
  model: BARE,
  engine: 'rules',
  encoding: RULES,
  rollOut: ticksIn(1),
  // Metres, with each wrong verdict as one more.
  distance: ({ racer: a }: Driven, { racer: b }: Driven): number =>
    Math.abs(a.distance - b.distance) +
    Math.abs(a.checkpoint - b.checkpoint) +
    Math.abs(a.lapsDone - b.lapsDone) +
    Number(a.offTrack !== b.offTrack),
  target(step: RaceStep): number[] {
    const { physics, rules } = step.next;
    const { course, width } = step.world.track;
    const { distance, gap } = course.project([physics.x, 0, physics.z], { near: rules.distance });
    const gained = centred(distance - rules.distance, course.length);
    const { metres, more } = checkpointsAhead(step);
    return [gained, nearLine(gap - width / 2 - HALF_CAR), nearLine(gained - metres), Number(more === 0)];
  },
};
