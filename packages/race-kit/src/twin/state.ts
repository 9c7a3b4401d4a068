import type { Engine, Model } from '@ghostline/twin';
import { type Car, stepCar } from '../sim/car.js';
import type { Controls } from '../sim/controls.js';
import { applyRules, type Racer, type Rules } from '../sim/racer.js';
import type { Habits } from './habits.js';

/** A car after a tick, with the controls that led to it. */
export interface Driven {
  controls: Controls;
  habits: Habits;
  racer: Racer;
}

export interface RaceMessages {
  behaviour: { controls: Controls; habits: Habits };
  physics: Car;
  /** The rules have the last word on the motion too, as they can put a car back on the road. */
  rules: Omit<Racer, keyof Car> & Partial<Car>;
}

export type RaceModel = Model<Driven, RaceMessages, Rules>;
export type RaceEngine<Name extends keyof RaceMessages> = Engine<RaceMessages, Rules, RaceMessages[Name]>;

/** Field by field, which is many times quicker than a spread. */
function assemble({ physics, rules }: RaceMessages): Racer {
  const { x, z, heading, vx, vz, spin, steer } = rules.x === undefined ? physics : (rules as Racer);
  const { distance, checkpoint, offTrack, resets, lapsDone, lapStart, lastLap, bestLap, finishTick } = rules;
  return {
    x,
    z,
    heading,
    vx,
    vz,
    spin,
    steer,
    distance,
    checkpoint,
    offTrack,
    resets,
    lapsDone,
    lapStart,
    lastLap,
    bestLap,
    finishTick,
  };
}

const physics: RaceEngine<'physics'> = {
  predict({ tick, world, next }): Car | undefined {
    if (tick <= world.startTick) return undefined;
    const car = { ...next.physics };
    stepCar(car, next.behaviour.controls, next.rules.offTrack);
    return car;
  },
};

const rules: RaceEngine<'rules'> = {
  predict({ tick, world, next }): Racer | undefined {
    if (tick <= world.startTick) return undefined;
    const racer = assemble(next);
    applyRules(racer, tick, world);
    return racer;
  },
};

/** The race with no engines. */
export const BARE: RaceModel = {
  demultiplex({ controls, habits, racer }: Driven): RaceMessages {
    const { x, z, heading, vx, vz, spin, steer } = racer;
    const { distance, checkpoint, offTrack, resets, lapsDone, lapStart, lastLap, bestLap, finishTick } = racer;
    return {
      behaviour: { controls, habits },
      physics: { x, z, heading, vx, vz, spin, steer },
      rules: { distance, checkpoint, offTrack, resets, lapsDone, lapStart, lastLap, bestLap, finishTick },
    };
  },
  multiplex: (messages: RaceMessages): Driven => ({
    controls: messages.behaviour.controls,
    habits: messages.behaviour.habits,
    racer: assemble(messages),
  }),
};

/** The race's own physics and rules. With no behaviour engine, it repeats the last input. */
export const EXACT = { ...BARE, physics, rules };
