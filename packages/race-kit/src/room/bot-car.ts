import { createBot, type Driver } from '../bots/bot.js';
import { BOT_KINDS, type BotKind } from '../bots/kinds.js';
import type { Car } from '../sim/car.js';
import { copyRacer, type Racer, type Rules } from '../sim/racer.js';
import { ticksIn } from '../sim/ticks.js';
import { Entrant } from './entrant.js';
import { restartTickOf } from './schedule.js';

/** More than any client's lead, so that a bot's truth is known for the instant being drawn. */
const LOOK_AHEAD = ticksIn(4);

/** The tick to which a bot that no player can touch is driven. It stops short of the next race. */
export const horizonOf = (serverTick: number, rules: Rules): number =>
  Math.min(serverTick + LOOK_AHEAD, (restartTickOf(rules) ?? Number.POSITIVE_INFINITY) - 1);

const kindOf = (slot: number): BotKind => BOT_KINDS[slot % BOT_KINDS.length];

function nameOf(slot: number): string {
  const kind = kindOf(slot);
  return `${kind[0].toUpperCase()}${kind.slice(1)}${slot < BOT_KINDS.length ? '' : ' II'}`;
}

/** A bot is driven ahead of time while no player can affect it, and its states are released as their ticks come. */
export class BotCar extends Entrant {
  readonly bot = true;
  #future: Racer[] = [];
  /** The state that was released last. It is reused, as long-lived garbage costs the collector most. */
  #spare: Racer | undefined;
  #seed: number;
  #drive: Driver;

  constructor(slot: number, rules: Rules, tick: number, seed: number) {
    super(`bot-${slot + 1}`, nameOf(slot), slot, rules, tick);
    this.#seed = seed + 7919 * slot;
    this.#drive = createBot(rules.track, kindOf(slot), this.#seed);
  }

  override restart(rules: Rules, tick: number): void {
    super.restart(rules, tick);
    this.#future = [];
    this.#drive = createBot(rules.track, kindOf(this.slot), ++this.#seed);
  }

  /** The car at the last tick that was driven. */
  get newest(): Racer {
    return this.#future.at(-1) ?? this.racer;
  }

  /** Drives one more tick, avoiding `traffic`. */
  driveOn(traffic?: readonly Car[]): void {
    const controls = this.#drive(this.newest, traffic);
    const racer = copyRacer(this.newest, this.#spare);
    this.#spare = undefined;
    this.step(racer, controls, this.tick + this.#future.length + 1);
    this.#future.push(racer);
  }

  /** Drives on alone, for a race without contact. */
  driveAhead(serverTick: number): void {
    const horizon = horizonOf(serverTick, this.rules);
    while (this.tick + this.#future.length < horizon) this.driveOn();
  }

  advance(serverTick: number): void {
    for (; this.tick < serverTick; this.tick++) {
      const next = this.#future.shift();
      if (next) [this.#spare, this.racer] = [this.racer, next];
    }
  }
}
