import type { Action, Entity, ResourceManagerOptions } from '@ghostline/power';

/** The ms between states, in each direction. */
export const TICK = 50;

/** One player at one tick, as they really are. */
export interface Moment extends Entity {
  id: number;
  /** Whom they are acting on. */
  target?: number;
  /** They begin that in this tick, of their own accord: input that ends a window. */
  begins?: boolean;
  /** The server has just placed them here. */
  spawned?: boolean;
  /** The state that the server makes for them in this tick is an important packet. */
  important: boolean;
  action: Action;
  holdsControl: boolean;
  inputs: number;
}

/** A game that has been played in advance, so that every variant meets the same one. */
export interface Scenario {
  name: string;
  options: ResourceManagerOptions;
  ticks: Moment[][];
}

export interface Dice {
  between(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** Whether something that happens this many times a second happens in one tick. */
  happens(rate: number): boolean;
}

export function createDice(seed: number): Dice {
  let counter = Math.imul(seed, 0x632be5ab);
  function roll(): number {
    counter = (counter + 0x9e3779b9) | 0;
    const mixed = Math.imul(counter ^ (counter >>> 15), 0x2c1b3c6d);
    const bits = Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }
  return {
    between: (low, high) => low + (high - low) * roll(),
    pick: (items) => items[Math.floor(roll() * items.length)],
    happens: (rate) => roll() < (rate * TICK) / 1000,
  };
}
