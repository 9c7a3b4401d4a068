import type { EntityId } from '@ghostline/core';
import { demand, demandCount, demandKnown } from './check.js';
import { ENGINE_NAMES, historyOf, type Messages, type Model, RollOut } from './model.js';

/** A real state that was far from what the twin had predicted for its tick. */
export interface Divergence<State> {
  /** The player's id, as a string. */
  id: string;
  /** The tick of both states. */
  tick: number;
  /** How many ticks ahead the prediction was made. */
  ticksAhead: number;
  /** Between the two, by the option `distance`. */
  distance: number;
  /** What the twin expected. */
  predicted: State;
  /** What the player's input gave. */
  received: State;
}

/** How a twin compares its predictions with real states, as a hint of cheating or of a poor model. */
export interface DivergenceOptions<State> {
  /** How far apart two states are, in any unit. */
  distance(predicted: State, received: State): number;
  /** The largest distance that is not reported. Too low, and honest players are; too high, and nobody is. */
  tolerance: number;
  /** Is called for each state that is further than `tolerance` from its prediction. */
  report(divergence: Divergence<State>): void;
  /**
   * Also checks players whose inputs arrive, by predicting this many ticks ahead. Too low, and slow cheats stay within
   * `tolerance`; too high, and honest players leave it. Default: only outages are checked.
   */
  every?: number;
  /** Makes `observe` return, and go on from, the prediction in place of a divergent state. Default: false. */
  override?: boolean;
}

/** The options of `createTwin`. */
export interface TwinOptions<State> {
  /**
   * How many ticks with no input the twin plays through. Default: 120. Too low, and players freeze in an ordinary lag spike;
   * too high, and the twin plays the game for someone who has left.
   */
  limit?: number;
  /** Compares predictions with the real states that follow. Default: nothing is compared. */
  divergence?: DivergenceOptions<State>;
}

/** Plays for any number of players through their outages. */
export interface Twin<State, World> {
  /**
   * Takes a state that came of the player's real input, and ends any substitution. Returns the state to go on with:
   * the same one, unless `override` replaced it. A tick that is not the player's newest is ignored.
   */
  observe(id: EntityId, tick: number, state: State, world: World): State;
  /** The state of a player whose inputs are missing. Undefined if the player is unknown, was observed up to `tick`, or is past the limit. */
  predict(id: EntityId, tick: number, world: World): State | undefined;
  /** Forgets a player who has left, respawned or begun a new round. */
  remove(id: EntityId): void;
}

interface Player<State, M extends Messages, World> {
  tick: number;
  /** The ticks up to `tick`, oldest first, with no gaps. */
  history: M[];
  rollOut?: RollOut<State, M, World> | undefined;
  /** A prediction that waits for the real state of its tick. */
  pending?: { from: number; tick: number; messages: M } | undefined;
}

function checkArguments<State, M extends Messages, World>(
  model: Model<State, M, World>,
  options: TwinOptions<State>,
): void {
  const demandFunction = (name: string, value: unknown): void =>
    demand(typeof value === 'function', name, 'a function', value);
  for (const name of ['demultiplex', 'multiplex'] as const) demandFunction(`the model's ${name}`, model?.[name]);
  for (const name of ENGINE_NAMES) if (model[name]) demandFunction(`the ${name} engine's predict`, model[name].predict);
  demandCount("an engine's history", historyOf(model));
  demandKnown('createTwin', options, ['limit', 'divergence']);
  const { limit, divergence } = options;
  if (limit !== undefined) demandCount('the option "limit" of createTwin', limit);
  if (divergence === undefined) return;
  demandKnown('divergence', divergence, ['distance', 'tolerance', 'report', 'every', 'override']);
  for (const name of ['distance', 'report'] as const) demandFunction(`divergence.${name}`, divergence[name]);
  demand(divergence.tolerance >= 0, 'divergence.tolerance', 'a number, 0 or more', divergence.tolerance);
  if (divergence.every !== undefined) demandCount('divergence.every', divergence.every);
}

/**
 * Makes a server's twin. It reads no clock: time is the game's own count of ticks.
 *
 * @example
 * const twin = createTwin({
 *   demultiplex: ({ speed, x }: { speed: number; x: number }) => ({ behaviour: speed, physics: x }),
 *   multiplex: ({ behaviour, physics }) => ({ speed: behaviour, x: physics }),
 *   physics: { predict: ({ next }) => next.physics + next.behaviour },
 * });
 * twin.observe('ann', 40, { speed: 2, x: 0 });
 * twin.predict('ann', 43); // { speed: 2, x: 6 }
 */
export function createTwin<State, M extends Messages, World = void>(
  model: Model<State, M, World>,
  options: TwinOptions<State> = {},
): Twin<State, World> {
  checkArguments(model, options);
  const { limit = 120, divergence } = options;
  const kept = historyOf(model);
  const players = new Map<string, Player<State, M, World>>();

  function lookAhead(player: Player<State, M, World>, tick: number, world: World): M {
    player.rollOut ??= new RollOut(model, player.history, player.tick);
    const messages = player.rollOut.at(tick, world);
    const { pending } = player;
    // An older forecast stands until it is checked, or a player who is always late would never be checked.
    if (!pending || (pending.from === player.tick && pending.tick < tick))
      player.pending = { from: player.tick, tick, messages };
    return messages;
  }

  function checkDivergence(id: string, player: Player<State, M, World>, tick: number, received: State): State {
    const { pending } = player;
    if (!pending || pending.tick > tick) return received;
    player.pending = undefined;
    if (!divergence || pending.tick < tick) return received;
    const predicted = model.multiplex(pending.messages);
    const distance = divergence.distance(predicted, received);
    if (distance <= divergence.tolerance) return received;
    divergence.report({ id, tick, ticksAhead: tick - pending.from, distance, predicted, received });
    return divergence.override ? predicted : received;
  }

  return {
    observe(id: EntityId, tick: number, received: State, world: World): State {
      demand(Number.isSafeInteger(tick), 'a tick', 'a whole number', tick);
      const key = String(id);
      const player = players.get(key) ?? { tick: tick - 1, history: [] };
      if (tick <= player.tick) return received;
      players.set(key, player);
      const state = checkDivergence(key, player, tick, received);
      const { history, rollOut } = player;
      // Ticks that were never received went as the twin played them. If it did not, the history has a hole.
      if (rollOut && rollOut.lastTick >= tick - 1) {
        for (let missed = player.tick + 1; missed < tick; missed++) history.push(rollOut.at(missed, world));
      } else if (tick > player.tick + 1) history.length = 0;
      history.push(model.demultiplex(state));
      while (history.length > kept) history.shift();
      player.tick = tick;
      if (divergence?.every && !player.pending) {
        player.rollOut = undefined;
        lookAhead(player, tick + divergence.every, world);
      }
      player.rollOut = undefined;
      return state;
    },
    predict(id: EntityId, tick: number, world: World): State | undefined {
      demand(Number.isSafeInteger(tick), 'a tick', 'a whole number', tick);
      const player = players.get(String(id));
      if (!player || tick <= player.tick || tick > player.tick + limit) return undefined;
      return model.multiplex(lookAhead(player, tick, world));
    },
    remove(id: EntityId): void {
      players.delete(String(id));
    },
  };
}
