import type { Motion, Trajectory } from '../math/motion.js';
import type { Quat } from '../math/quaternion.js';
import type { Vec3 } from '../math/vector.js';
import type { Convergence } from './convergence.js';
import type { Course } from './course.js';
import type { Routes } from './routes.js';

/** Where an entity is on a shared strategy. A sender that runs `hybridStrategy()` works it out. */
export interface StrategyFix {
  /** The hash of the set of strategies. */
  readonly hash: number;
  /** The strategy's index in that set. */
  readonly id: number;
  /** Arc length along the strategy. */
  readonly distance: number;
  /** The speed that the entity's recent pace would give it there, per second. */
  readonly speed: number;
}

/** A checked snapshot, with what it lacked estimated. The object is reused: copy what you keep. */
export interface Observation extends Motion {
  /** When it was true, in ms on the entity's timeline: the clock of its snapshots, run on through any restart. */
  time: number;
  /** The moment shown when it takes effect, less `time`: how far ahead it must be predicted, in ms. Can be negative. */
  age: number;
  /** How far the entity's clock has just been set forwards, in ms, or back if negative, as after a pause. Mostly 0. */
  clockShift?: number;
  /** Per second squared. */
  acceleration: Vec3;
  /** A unit quaternion. */
  rotation: Quat;
  /** About world axes, in radians per second. */
  angularVelocity: Vec3;
  /** Which fields the sender gave. The others are estimates. */
  sent: {
    /** If not, it comes from the latest positions. */
    velocity: boolean;
    /** If not, it comes from the latest velocities. */
    acceleration: boolean;
    /** If not, it is the last that was sent, if any. */
    rotation: boolean;
    /** If not, it comes from the latest rotations. */
    angularVelocity: boolean;
  };
  /** Nothing earlier leads here: this is the tracker's first snapshot, or a teleport. */
  teleport: boolean;
  /** A newer snapshot came before this one. Only a tracker's `observeLate` sees these. */
  late: boolean;
  /** As the sender's annotator gave it. */
  strategy?: StrategyFix;
  /** The entity in whose frame it is, if not in the world's. A change of frame comes as a teleport. */
  parent?: string;
}

/** An entity's latest snapshots since its last teleport, late ones too, in order of time. Index 0 is the newest. */
export interface History {
  /** How many it holds. */
  readonly length: number;
  /** The usual time between snapshots, in ms. */
  readonly interval: number;
  /** The fastest that the entity has lately moved, per second. Infinity until that is known. */
  readonly topSpeed: number;
  /** How far behind the newest, in ms, late snapshots have lately been put in. What is older will hardly change. */
  readonly lateness: number;
  /** The draw time at which the newest snapshot took effect. It is on the receiver's clock, which no sender can hurry. */
  readonly changedAt: number;
  /** A snapshot's time, in ms. */
  time(index: number): number;
  /** Writes a snapshot's position into `out`, and returns it. */
  position(index: number, out: Vec3): Vec3;
  /** Writes a snapshot's velocity, as sent or estimated, into `out`, and returns it. */
  velocity(index: number, out: Vec3): Vec3;
  /** The index of the newest snapshot at or before `time`, or `length` if there is none. */
  indexAt(time: number): number;
  /** Writes the motion at `time`, on a curve through the snapshots. Returns false if they do not span it. */
  sample(time: number, out: Motion): boolean;
}

/** What a tracker may consult. Hand it on whole to a predictor that you wrap. */
export interface TrackerContext {
  /** This entity's latest snapshots. The one being observed is already in it. */
  readonly history: History;
  /** The route memory of this world. */
  readonly routes: Routes;
  /** This entity's course, if it has one. */
  readonly course: Course | undefined;
  /** The world's up, of unit length. */
  readonly up: Readonly<Vec3>;
  /** The way an unrotated entity faces, of unit length. */
  readonly forward: Readonly<Vec3>;
  /** For a world with the `wrap` option. An entity's positions run on past its edges, and only its pose is wrapped. */
  readonly wrapping: {
    /** Moves `position` by whole widths of the world to lie within it. */
    wrap(position: Vec3): void;
    /** Moves `position` by whole widths of the world to lie nearest to `near`. */
    unwrap(position: Vec3, near: Readonly<Vec3>): void;
  };
  /** Tells the developer of a fault in the set-up, once per cause. */
  readonly warn: (cause: string, message: string) => void;
}

/**
 * Follows one entity, and is its trajectory. It observes a snapshot before it is first sampled. Every time that it is
 * given is on the clock of `Observation.time`.
 */
export interface Tracker extends Trajectory {
  /** Takes the newest snapshot. */
  observe(observation: Observation): void;
  /** Takes a snapshot that was overtaken on the way. */
  observeLate?(observation: Observation): void;
  /** Tells that the entity ends at `time`, for a tracker that draws the past and would otherwise wait for a snapshot. */
  despawn?(time: number): void;
  /** Writes the rotation at `time`. Without this, the library turns the entity by its spin and its path. */
  orient?(time: number, out: Quat): void;
  /** The moment that is shown at a draw time, if the tracker draws the past. It releases snapshots' `data`, and overrules `delay`. */
  shownTime?(time: number): number;
  /** The model now in use, for diagnostics. Default: the predictor's name. */
  readonly model?: string;
  /** How long the trajectory can be trusted without a new snapshot, in ms. Default: 1,500. */
  readonly horizon?: number;
  /** From 0 to 1: asks for quicker corrections at the cost of smoothness, as when misses leave the road. Default: 0. */
  readonly urgency?: number;
}

/** The sender's half of a predictor. It sees the true state in every tick, and adds to the snapshots that are sent. */
export interface Annotator {
  /** Takes each true state. */
  watch(state: Observation): void;
  /** Returns what to send as this state's `strategy`, if anything. */
  annotate(state: Observation): StrategyFix | undefined;
}

/** Turns what is known of an entity into a trajectory. One predictor can serve any number of entities. */
export interface Predictor {
  /** For warnings and diagnostics. */
  readonly name: string;
  /** The convergence that suits it, used unless the options choose one. Default: `spring()`. */
  readonly convergence?: Convergence | false;
  /** Called for each entity, and again when its course or its parent changes. */
  createTracker(context: TrackerContext): Tracker;
  /** Called once by each sender that runs this predictor. */
  createAnnotator?(): Annotator;
}
