import { TICK_MS } from '@ghostline/race-kit';
import { createGhost, type Ghost, type GhostPlan } from './ghost.js';
import type { Mover, Truth } from './mover.js';
import type { Network } from './network.js';

/** After a hidden tab or a long frame, the simulation carries on and does not catch up. */
const LONGEST_FRAME = 100;
const TICKS_KEPT = 2400;

/** One car or character, and the ghosts that follow it. */
export class Simulation {
  /** The last 40 s, oldest first. New ghosts replay it, so a change of settings shows at once. */
  readonly past: Truth[] = [];
  ghosts: Ghost[] = [];
  private spare = 0;
  private cutTicks = 0;

  /** A warm simulation has already run for 40 s. */
  constructor(
    readonly mover: Mover,
    isWarm: boolean,
  ) {
    for (let tick = 0; tick < (isWarm ? TICKS_KEPT : 2); tick++) this.step();
  }

  /** How far the present is from the last tick but one to the last, from 0 to 1. */
  get blend(): number {
    return this.spare / TICK_MS;
  }

  get isCut(): boolean {
    return this.cutTicks > 0;
  }

  /** Replaces the ghosts with ones that have been following for as long as the simulation remembers. */
  follow(plans: GhostPlan[], network: Network): void {
    this.ghosts = plans.map((plan) => createGhost(plan, network));
    for (const ghost of this.ghosts) for (const truth of this.past) ghost.step(truth);
  }

  /** Loses everything sent for this many ms. */
  cut(duration: number): void {
    this.cutTicks = Math.round(duration / TICK_MS);
  }

  advance(elapsed: number): void {
    for (this.spare += Math.min(elapsed, LONGEST_FRAME); this.spare >= TICK_MS; this.spare -= TICK_MS) this.step();
  }

  private step(): void {
    const truth = this.mover.step();
    if (this.past.push(truth) > TICKS_KEPT) this.past.shift();
    for (const ghost of this.ghosts) ghost.step(truth, this.isCut);
    if (this.isCut) this.cutTicks--;
  }
}
