import { type BotKind, type Controls, TICK_MS, type Track } from '@ghostline/race-kit';
import { type Car, createCar, TICKS_KEPT } from './car.js';
import { createGhost, type Ghost, type GhostPlan, type Network } from './ghost.js';

/** After a hidden tab or a long frame, the simulation carries on and does not catch up. */
const LONGEST_FRAME = 100;

/** One car, and the ghosts that follow it. */
export class Simulation {
  readonly car: Car;
  ghosts: Ghost[] = [];
  private spare = 0;
  private cutTicks = 0;

  /** A warm simulation has already run for 40 s. */
  constructor(
    readonly track: Track,
    driver: BotKind | Controls,
    isWarm: boolean,
  ) {
    this.car = createCar(track, driver);
    for (let tick = 0; tick < (isWarm ? TICKS_KEPT : 2); tick++) this.car.step();
  }

  /** How far the present is from the last tick but one to the last, from 0 to 1. */
  get blend(): number {
    return this.spare / TICK_MS;
  }

  get isCut(): boolean {
    return this.cutTicks > 0;
  }

  /** Replaces the ghosts with ones that have been following the car for as long as it remembers. */
  follow(plans: GhostPlan[], network: Network): void {
    this.ghosts = plans.map((plan) => createGhost(plan, network));
    for (const ghost of this.ghosts) for (const truth of this.car.past) ghost.step(truth);
  }

  /** Loses everything sent for this many ms. */
  cut(duration: number): void {
    this.cutTicks = Math.round(duration / TICK_MS);
  }

  advance(elapsed: number): void {
    for (this.spare += Math.min(elapsed, LONGEST_FRAME); this.spare >= TICK_MS; this.spare -= TICK_MS) {
      const truth = this.car.step();
      for (const ghost of this.ghosts) ghost.step(truth, this.isCut);
      if (this.isCut) this.cutTicks--;
    }
  }
}
