import type { Motion } from '../math/motion.js';
import type { Placement } from '../math/placement.js';
import type { Quat } from '../math/quaternion.js';
import type { Instant, SenderTiming } from '../timing/index.js';
import type { EntityOptions } from '../types/options.js';
import type { Observation } from '../types/predictor.js';
import type { DebugLine, Diagnostics, Pose } from '../types/remotes.js';
import type { TeleportDetector } from './teleport-detector.js';
import type { World } from './world.js';

/** The part of a pose that a playback writes. */
export interface DrawnPose extends Motion {
  rotation: Quat;
  status: Pose['status'];
}

/** What a playback may read of the stages before it. */
export interface PlaybackContext {
  readonly id: string;
  readonly world: World;
  readonly timing: SenderTiming;
  readonly teleports: TeleportDetector;
}

/** Turns one entity's timed snapshots into a pose for any instant. `drawTime` is when a call takes effect. */
export interface Playback {
  /** The latency to go by if the game states none. Without either, times near their arrivals are on a shared clock. */
  readonly assumedLatency?: number;
  configure(options: EntityOptions, drawTime: number): void;
  /** Called before the newest snapshot changes the entity's clock, so that a correction can start from what is drawn. */
  capturePose?(drawTime: number): void;
  observe(observation: Observation, drawTime: number): void;
  observeLate(observation: Observation, drawTime: number): void;
  /** Tells that the entity ends at that time on its timeline. */
  despawn?(time: number): void;
  /** The moment on the timeline that is shown at a draw time. */
  shownAt(drawTime: number): number;
  /** Writes where the snapshots put the entity at a recent time on its timeline. */
  locate(time: number, out: Placement): void;
  /** Writes the pose at the instant's `drawTime`, and leaves the moment that it shows in `shownTime`. */
  draw(instant: Instant, pose: DrawnPose): void;
  diagnose(instant: Instant, pose: DrawnPose): Omit<Diagnostics, 'age'>;
  /** The points of a debug line, if it has one of that kind. */
  trace(kind: DebugLine['kind'], instant: Instant): DebugLine['points'] | undefined;
}
