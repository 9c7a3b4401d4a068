import { LIFT_BOTTOM, LIFT_TOP, type Place } from './level.js';
import { createRunner, type Input, JUMP_COST, type Runner, step } from './runner.js';

/** Waits until the lift is at `lift`, jumps if told to, and runs to `x`. */
type Leg = { x: number; jump?: boolean; lift?: Place };

/** Over the mound, up by the lift, and back down by the platforms. */
const tour = (spot: number): Leg[] => [
  { x: 490 },
  { x: 610, jump: true },
  { x: 745 + spot / 2 },
  { x: LIFT_BOTTOM.x + spot, jump: true, lift: LIFT_BOTTOM },
  { x: 490, lift: LIFT_TOP },
  { x: 300, jump: true },
  { x: 140, jump: true },
  { x: 220 },
  { x: 42 },
];

/** Up through the one-way platforms, and down again. */
const CLIMB: Leg[] = [{ x: 250 }, { x: 340, jump: true }, { x: 450, jump: true }, { x: 600 }, { x: 440, jump: true }];

export interface Bot {
  runner: Runner;
  step(seconds: number, lift: Place): void;
}

function createBot(x: number, legs: Leg[], first = 0): Bot {
  const runner = createRunner(x);
  let index = first;
  let hasSetOff = false;

  function decide(lift: Place): Input {
    const leg = legs[index];
    if (!hasSetOff) {
      const hasBreath = !leg.jump || runner.stamina >= JUMP_COST;
      hasSetOff = runner.isStanding && hasBreath && (!leg.lift || Math.abs(lift.y - leg.lift.y) < 1);
      if (!hasSetOff) return { run: 0, jump: false };
      return { run: Math.sign(leg.x - runner.x), jump: !!leg.jump };
    }
    if (Math.abs(leg.x - runner.x) > 2) return { run: Math.sign(leg.x - runner.x), jump: false };
    index = (index + 1) % legs.length;
    hasSetOff = false;
    return decide(lift);
  }

  return { runner, step: (seconds, lift) => step(runner, decide(lift), seconds, lift) };
}

export const createBots = (): Bot[] => [createBot(700, tour(20), 2), createBot(60, tour(-24)), createBot(160, CLIMB)];
