import type { Vec3 } from '@ghostline/core';
import type { LinkOptions } from '../link/index.js';
import type { Sample } from './run.js';

/** Sees every sample of a run in turn, and returns what to send then, if anything. */
export type ReplaySender<Message> = (sample: Sample) =>
  | {
      /** What the subject will receive. */
      message: Message;
      /** Its size on the wire, for the link's bandwidth and for `bytesPerSecond`. */
      bytes: number;
    }
  | undefined;

/** The conditions of a replay. */
export interface ReplayOptions<Message = Sample> {
  /** The network between sender and subject. Default: a perfect one. */
  link?: LinkOptions;
  /** The time between snapshots, in ms, unless `send` decides. Default: 100. */
  interval?: number;
  /** A send rule or a codec of your own. Default: the first sample of every `interval`, counted as 64 bytes. */
  send?: ReplaySender<Message>;
  /** Frames a second. Default: 60. */
  frameRate?: number;
}

/** What one frame drew, beside the truth. */
export interface Frame {
  /** In ms, on the run's clock. */
  time: number;
  /** Where the subject drew the entity. */
  drawn: Vec3;
  /** Where the entity was at that instant. */
  truth: Vec3;
  /** The entity has jumped, and the subject cannot know yet, or has only just heard. Such frames are not measured. */
  teleporting?: boolean;
}

/** What was sent and drawn in one run, for `measure`. */
export interface Replay {
  /** Evenly spaced in time. */
  frames: Frame[];
  /** All that was sent, whether or not it arrived. */
  packets: {
    /** When it was sent, in ms on the run's clock. */
    time: number;
    /** Its size on the wire. */
    bytes: number;
  }[];
}
