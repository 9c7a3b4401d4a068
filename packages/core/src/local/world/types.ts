import type { VectorLike } from '../../math/vector.js';
import type { EntityId, Receipt, Remotes, Snapshot } from '../../types/remotes.js';
import type { LocalPlayer, LocalPlayerOptions } from '../types.js';

/** One body, as `save` gives it and `restore` takes it. Put the game's own state in `values` or `data`. */
export type BodyState<Data = unknown> = Omit<Snapshot<Data>, 'time' | 'parent' | 'strategy' | 'acceleration'>;

/** A sound, a spark or anything else that must happen only once, however often its tick is replayed. */
export interface WorldEffect {
  /** What happened, and to what, such as `'kick ann'`. Effects of one key within a few ticks are taken for the same. */
  readonly key: string;
  /** The tick in which it happened. */
  readonly tick: number;
}

/** The server's world at the end of a tick. */
export interface WorldState<Input, Data = unknown> {
  /** It is true at the time `tick × tickLength` on the shared clock. */
  tick: number;
  /** Every body that the player should know of, by id. One that is left out has despawned. */
  bodies: Record<string, BodyState<Data>>;
  /** Other players' inputs by id: the one that made this tick, and then any that wait for later ticks. */
  inputs?: Record<string, readonly Input[]>;
  /** The effects of about the last second. With them, effects are confirmed or denied for certain. */
  effects?: readonly WorldEffect[];
}

/** Where client and server began to disagree. */
export interface Divergence {
  /** The first tick for which the server's state differed from the prediction. */
  tick: number;
  /** The last for which it did not. */
  agreedTick: number;
  /** The body that is furthest out of tolerance. */
  id: string;
  /** What differs most. `'existence'` is a body that only one side has. */
  field: 'existence' | 'position' | 'rotation' | 'velocity' | 'angularVelocity' | 'values' | 'data';
  /** The body as it was predicted, if it existed. */
  predicted: BodyState | undefined;
  /** The body as the server has it, if it exists. */
  actual: BodyState | undefined;
}

/** The options of `createPredictedWorld`. */
export interface PredictedWorldOptions<Input, Data = unknown>
  extends Pick<LocalPlayerOptions<unknown, Input>, 'tickLength' | 'snapDistance' | 'history'> {
  /** What draws the bodies: the result of `createRemotes`, or an engine's ghosts, on the server's shared clock. */
  remotes: Pick<Remotes<Data>, 'override' | 'despawn' | 'remove'> & {
    /** As on either. */
    receive(id: EntityId, snapshot: Snapshot<Data>, arrivedAt: number): Receipt;
  };
  /** The id of the player's own body, which is also the key of its inputs. */
  playerId: EntityId;
  /** The server's state to start from. */
  state: WorldState<Input, Data>;
  /** Returns the bodies that the physics holds, by id, in new objects. The server can use the same function. */
  save(): Record<string, BodyState<Data>>;
  /** Makes the physics hold these bodies and no others, in these states. */
  restore(bodies: Readonly<Record<string, BodyState<Data>>>): void;
  /** Runs one tick, as the server does, with each player's input by id. It calls `emit` instead of playing an effect. */
  step(inputs: Readonly<Record<string, Input>>, tick: number, emit: (key: string) => void): void;
  /**
   * Only bodies this near the player, or about to be, are simulated. The rest are drawn by the predictor of `remotes`.
   * Too low, and bodies meet ones that are not there; too high, and replays cost more. Default: Infinity.
   */
  radius?: number;
  /**
   * The server must disagree by more than this for a replay: in the game's unit, in radians, and in either per tenth
   * of a second. Too low, and rounding causes replays; too high, and small errors grow unseen. Default: 0.01.
   */
  tolerance?: number;
  /**
   * The most calls of `step` in one `advance`. A longer replay is spread over several, while bodies coast. Under a round
   * trip's worth of ticks, each correction comes later; too high, and a replay after a lag spike costs a frame. Default: 64.
   */
  maxSteps?: number;
  /**
   * The time, in ms, in which nine tenths of a correction is drawn. Too low, and corrections jerk; too high, and bodies
   * are drawn long in the wrong place. 0 switches smoothing off. Default: 85.
   */
  smoothing?: number;
  /** The axis of single angles. Default: +y. */
  up?: VectorLike;
  /**
   * Guesses the input of a relayed player, or of a simulated body, for a tick that the server has not relayed, `ticksAhead` after the last one
   * that it has, if any. Default: that last one again.
   */
  predictInput?(id: string, last: Input | undefined, ticksAhead: number): Input | undefined;
  /** Called once for each effect: when it is first predicted, or else when the server reports it. */
  onEffect?(effect: WorldEffect): void;
  /** Called for a predicted effect that did not happen on the server, with the object that `onEffect` was given. */
  onEffectDenied?(effect: WorldEffect): void;
  /** Called when the server disagrees with a prediction, if it agreed the time before. */
  onDivergence?(divergence: Divergence): void;
}

/** Bodies that are moved at once by the player's inputs, and rolled back and replayed when the server disagrees. */
export interface PredictedWorld<Input, Data = unknown>
  extends Pick<LocalPlayer<unknown, Input>, 'advance' | 'pendingInputs' | 'tick' | 'time'> {
  /**
   * Takes the server's state. Any replay waits for the next `advance`, so a burst of states costs only one. Give
   * `arrivedAt` unless `remotes` is an engine's ghosts, which tell the time themselves. Never throws on network data.
   */
  reconcile(state: WorldState<Input, Data>, arrivedAt?: number): Receipt;
  /** The ids of the bodies that are being simulated. */
  simulated(): string[];
  /** Removes its bodies from `remotes`. Call it before you make another world, as after a reconnect. */
  dispose(): void;
}
