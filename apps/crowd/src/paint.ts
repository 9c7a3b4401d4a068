import type { Remotes } from '@ghostline/core';
import { LANES, MOST_CARS, origin, placeOf } from './track.js';

/** The error at which a car is wholly `HOT`, in metres. The page's legend gives it too. */
const FAR = 4;
const HOT = [1, 0.38, 0.15];
const [INNER, OUTER] = [
  [0.25, 1, 0.85],
  [0.5, 0.55, 1],
];
const CARS_PER_FRAME = 1000;

/** Colours the cars by lane, and by how far from the truth they are drawn. */
export class Paint {
  /** Red, green, blue and alpha for each car. */
  readonly colors = new Float32Array(4 * MOST_CARS).fill(1);
  private readonly truth = origin();
  private next = 0;

  /** Repaints the next few cars, and returns their mean error, or 0 if none is known. */
  touchUp(ghosts: Pick<Remotes, 'pose'>, cars: number, now: number): number {
    let [sum, known] = [0, 0];
    for (let i = 0; i < Math.min(cars, CARS_PER_FRAME); i++) {
      this.next = (this.next + 1) % cars;
      const car = this.next;
      const drawn = ghosts.pose(car)?.position;
      if (!drawn) continue;
      const { x, z } = placeOf(car, now, this.truth);
      const error = Math.sqrt((drawn.x - x) ** 2 + (drawn.z - z) ** 2);
      const heat = Math.min(error / FAR, 1);
      // Halfway between cool and hot is otherwise a dull grey.
      const glow = 1 + 1.6 * heat * (1 - heat);
      for (let part = 0; part < 3; part++) {
        const cool = INNER[part] + ((OUTER[part] - INNER[part]) * (car % LANES)) / LANES;
        this.colors[4 * car + part] = glow * (cool + (HOT[part] - cool) * heat);
      }
      sum += error;
      known++;
    }
    return known && sum / known;
  }
}
