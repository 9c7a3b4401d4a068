import type { Vec3 } from '@ghostline/core';
import type { LinkOptions } from '../link/settings.js';
import type { Sample } from './run.js';

/** Sees every sample of a run in turn, and returns what to send then, if anything. */
export type ReplaySender<Message> = (sample: Sample) => { message: Message; bytes: number } | undefined;

export interface ReplayOptions<Message = Sample> {
  /** Default: a perfect link. */
  link?: LinkOptions;
  /** The time between snapshots, in ms, unless `send` decides. Default: 100. */
  interval?: number;
  /** A send rule or a codec of your own. Default: the first sample of every `interval`, counted as 64 bytes. */
  send?: ReplaySender<Message>;
  /** Frames a second. Default: 60. */
  frameRate?: number;
}

export interface Frame {
  time: number;
  drawn: Vec3;
  truth: Vec3;
  /** The entity has jumped, and the subject cannot know yet, or has only just heard. Such frames are not measured. */
  teleporting?: boolean;
}

export interface Replay {
  /** Evenly spaced in time. */
  frames: Frame[];
  /** All that was sent, whether or not it arrived. */
  packets: { time: number; bytes: number }[];
}
