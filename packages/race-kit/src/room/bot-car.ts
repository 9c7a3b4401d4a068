import { createBot, type Driver } from '../bots/bot.js';
import { BOT_KINDS, type BotKind } from '../bots/kinds.js';
import { copyRacer, type Racer, type Rules } from '../sim/racer.js';
import { ticksIn } from '../sim/ticks.js';
import { Entrant } from './entrant.js';
import { restartTickOf } from './schedule.js';

/** More than any client's lead, so that a bot's truth is known for the instant being drawn. */
const LOOK_AHEAD = ticksIn(4);

const kindOf = (slot: number): BotKind => BOT_KINDS[slot % BOT_KINDS.length];

function nameOf(slot: number): string {
  const kind = kindOf(slot);
  return `${kind[0].toUpperCase()}${kind.slice(1)}${slot < BOT_KINDS.length ? '' : ' II'}`;
}

/** No player can affect a bot, so it is driven ahead of time, and its states are released as their ticks come. */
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

  advance(serverTick: number): void {
    const lastOfRace = (restartTickOf(this.rules) ?? Number.POSITIVE_INFINITY) - 1;
    const horizon = Math.min(serverTick + LOOK_AHEAD, lastOfRace);
    for (let tick = this.tick + this.#future.length + 1; tick <= horizon; tick++) {
      const racer = copyRacer(this.#future.at(-1) ?? this.racer, this.#spare);
      this.#spare = undefined;
      this.step(racer, this.#drive(racer), tick);
      this.#future.push(racer);
    }
    for (; this.tick < serverTick; this.tick++) {
      const next = this.#future.shift();
      if (next) [this.#spare, this.racer] = [this.racer, next];
    }
  }
}
