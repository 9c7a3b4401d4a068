import type { Quat, RotationLike } from '../math/quaternion.js';
import type { Vec3, VectorLike } from '../math/vector.js';

/** The options of `createLocalPlayer`. */
export interface LocalPlayerOptions<State, Input> {
  /** The state to start from. */
  state: State;
  /** The tick of that state. Default: 0. */
  tick?: number;
  /** The length of a tick, in ms. Tick `n` is true at the time `n × tickLength`. */
  tickLength: number;
  /** The server's own rule: the state at `tick`, from the state one tick before. It is run again on each replay. */
  step: (state: State, input: Input, tick: number) => State;
  /** Where a state is to be drawn. */
  locate: (state: State) => {
    /** In the world. */
    position: VectorLike;
    /** A quaternion, or one angle about `up`. Default: unrotated. */
    rotation?: RotationLike;
  };
  /** The axis of single angles. Default: +y. */
  up?: VectorLike;
  /**
   * The time, in ms, in which nine tenths of a correction is drawn. Too low, and corrections jerk; too high, and the
   * player is drawn long in the wrong place. 0 switches smoothing off. Default: 250.
   */
  smoothing?: number;
  /**
   * A correction, or one tick's move, longer than this is drawn as a jump. In the game's unit. Too low, and ordinary
   * motion stutters; too high, and an unannounced respawn slides across the map. Default: no limit.
   */
  snapDistance?: number;
  /**
   * The most inputs to keep; beyond it, the oldest go. Under a round trip's worth, every server state is `'late'`; too high,
   * and the replay after a long lag spike costs a frame. Default: 1024, which is 17 s at 60 Hz.
   */
  history?: number;
}

/** The server's word on the player: its state once every input up to `tick` was applied. */
export interface ServerAnswer<State> {
  /** The tick of the last input that the server applied. */
  tick: number;
  /** The server state at that tick. */
  state: State;
  /** The player jumped here: draw no path to it. */
  teleport?: boolean;
}

/** Where to draw the local player. */
export interface LocalPose {
  /** In the world, with corrections smoothed. */
  readonly position: Readonly<Vec3>;
  /** A unit quaternion. */
  readonly rotation: Readonly<Quat>;
  /** The rotation about `up`, from −π to π. */
  readonly angle: number;
}

/** The player at this keyboard, moved at once by its inputs and put right by the server's states. */
export interface LocalPlayer<State, Input> {
  /** Predicts one more tick and returns its number, to send with the input. The input is copied, so it can be reused. */
  advance(input: Input): number;
  /**
   * Starts again from the server's state, and replays the inputs since. A server state that was overtaken, or is older than
   * the history, is `'late'`. One from a tick not yet predicted moves the player on to that tick.
   */
  reconcile(server: ServerAnswer<State>): 'accepted' | 'late' | 'duplicate' | 'invalid';
  /** What to draw at `time` (ms), held between the last two ticks. Each call rewrites the same object. */
  pose(time: number): LocalPose;
  /** The inputs that no server state has covered yet, oldest first, for sending again. */
  pendingInputs(): {
    /** The tick that the input made. */
    readonly tick: number;
    /** As it was when given to `advance`. */
    readonly input: Input;
  }[];
  /** The newest predicted tick. */
  readonly tick: number;
  /** The time of that tick, in ms. Advance until it reaches the time to draw. */
  readonly time: number;
  /** The predicted state at that tick, with no smoothing. */
  readonly state: State;
  /** How far the last accepted server state moved the prediction. */
  readonly lastCorrection: {
    /** In the game's unit. */
    readonly distance: number;
    /** In radians. */
    readonly angle: number;
  };
}
