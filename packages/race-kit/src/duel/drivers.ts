import { between, type Random } from '../random.js';

/** How far along a straight a car is, in metres, and its speed, in metres a second. */
export interface Progress {
  distance: number;
  speed: number;
}

/** A car's progress at a time in ms. */
export type Driver = (time: number) => Progress;

const CRUISE = 30;
/** Each driver gains and loses ground in waves: their heights in metres, and their rough lengths in seconds. */
const SURGES = [
  { height: 0.9, period: 9 },
  { height: 0.4, period: 4 },
  { height: 0.1, period: 1.7 },
];

export const cruising: Driver = (time: number): Progress => ({ distance: (CRUISE * time) / 1000, speed: CRUISE });

/** A driver who keeps within 1.4 m of `pace`. Two of them are evenly matched, and swap the lead every few seconds. */
export function createDriver(pace: Driver, random: Random): Driver {
  const waves = SURGES.map(({ height, period }) => ({
    height,
    rate: (2 * Math.PI) / (period * between(random, 0.8, 1.25)),
    phase: between(random, 0, 2 * Math.PI),
  }));
  return (time: number): Progress => {
    let { distance, speed } = pace(time);
    for (const { height, rate, phase } of waves) {
      distance += height * Math.sin((rate * time) / 1000 + phase);
      speed += height * rate * Math.cos((rate * time) / 1000 + phase);
    }
    return { distance, speed };
  };
}
