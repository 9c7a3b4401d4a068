import { collideAll, findOverlap } from '../sim/collision.js';
import type { Rules } from '../sim/racer.js';
import { BotCar, horizonOf } from './bot-car.js';
import type { Entrant } from './entrant.js';
import { PlayerCar } from './player-car.js';

/**
 * A room's collisions. Solid cars move in step: they are bumped apart as they stand at one tick, and then each drives the
 * next. While every player is too far away to touch them, the bots run ahead together, as each does alone without contact.
 */
export class Contact {
  /** The bots have been driven up to this tick. */
  #botTick: number;

  constructor(tick: number) {
    this.#botTick = tick;
  }

  /** For a new race, which puts every car on the grid at `tick`. */
  restart(tick: number): void {
    this.#botTick = tick;
  }

  /** Call it before the cars advance to `tick`. */
  step(entrants: readonly Entrant[], tick: number, rules: Rules): void {
    const bots = entrants.filter((entrant) => entrant instanceof BotCar);
    const players = entrants.filter((entrant) => entrant instanceof PlayerCar);
    // What the bots have driven stands, so a player who comes near waits for the race to catch up with them.
    const areBotsAhead = this.#botTick >= tick;

    for (const { contact, racer, tick: carTick } of players) {
      const isClear = (): boolean =>
        !areBotsAhead && entrants.every((other) => other.seeThrough || !findOverlap(racer, other.racer));
      contact?.update(tick, carTick < tick - 1, isClear);
    }

    const solid = players.filter((car) => !car.seeThrough && car.tick === tick - 1).map(({ racer }) => racer);
    const runsAhead = bots.length > 0 && players.length > 0 && players.every(({ contact }) => contact?.isFar);
    for (const horizon = runsAhead ? horizonOf(tick, rules) : tick; this.#botTick < horizon; this.#botTick++) {
      const cars = [...bots.map(({ newest }) => newest), ...solid];
      if (this.#botTick >= rules.startTick) collideAll(cars);
      for (const bot of bots) bot.driveOn(cars);
    }
  }
}
