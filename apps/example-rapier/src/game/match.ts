import { createInputBuffer, type InputBuffer, type WorldEffect, type WorldState } from '@ghostline/core';
import type { Bodies, GameBody, Team } from './bodies.js';
import { codec, type Input } from './input.js';
import { createGame } from './rules.js';

export interface MatchState extends WorldState<Input> {
  bodies: Bodies;
  inputs: Record<string, Input[]>;
  effects: WorldEffect[];
  score: Record<Team, number>;
}

/** The server sends a state in one tick of this many. */
export const TICKS_PER_STATE = 3;
/** An effect is reported for this many ticks, in case states are lost. */
const EFFECT_TICKS = 60;

/** The server's side of the game, on any transport. */
export class Match {
  tick = 0;
  readonly #game = createGame();
  readonly #drivers = new Map<string, () => Input>();
  readonly #score = { blue: 0, orange: 0 };
  #inputs: Record<string, Input> = {};
  #effects: WorldEffect[] = [];
  #bodies: Bodies;

  constructor(bodies: Bodies) {
    this.#game.restore(bodies);
    this.#bodies = this.#game.save();
  }

  /** Adds a player's car, and returns the buffer for their packets. */
  join(id: string, car: GameBody): InputBuffer<Input> {
    const buffer = createInputBuffer({ codec, tick: this.tick });
    this.addBot(id, car, () => buffer.take());
    return buffer;
  }

  addBot(id: string, car: GameBody, drive: (car: GameBody, bodies: Bodies) => Input): void {
    this.#bodies = { ...this.#bodies, [id]: car };
    this.#game.restore(this.#bodies);
    this.#drivers.set(id, () => drive(this.#bodies[id], this.#bodies));
  }

  leave(id: string): void {
    const { [id]: _, ...rest } = this.#bodies;
    this.#bodies = rest;
    this.#game.restore(rest);
    this.#drivers.delete(id);
  }

  step(): void {
    const tick = ++this.tick;
    this.#inputs = Object.fromEntries([...this.#drivers].map(([id, drive]) => [id, drive()]));
    this.#effects = this.#effects.filter((effect) => effect.tick > tick - EFFECT_TICKS);
    this.#game.step(this.#inputs, tick, (key) => {
      this.#effects.push({ key, tick });
      if (key.startsWith('goal')) this.#score[key === 'goal blue' ? 'blue' : 'orange']++;
    });
    this.#bodies = this.#game.save();
  }

  state(): MatchState {
    const inputs = Object.fromEntries(Object.entries(this.#inputs).map(([id, input]) => [id, [input]]));
    return { tick: this.tick, bodies: this.#bodies, inputs, effects: this.#effects, score: { ...this.#score } };
  }

  free(): void {
    this.#game.free();
  }
}
