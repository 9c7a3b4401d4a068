import { createRemotes, type RemotesOptions, type Vec3 } from '@ghostline/core';
import type { LinkOptions } from '../link/settings.js';
import { createPlayback, readOptions, sendEvery } from './playback.js';
import { checkRun, type Run, type Sample } from './run.js';

/** Anything that draws a remote entity: Ghostline, another library, or a game's own code. */
export interface Subject<Message = Sample> {
  /** Takes a message, at the time of the first frame after it arrived. */
  receive(message: Message, now: number): void;
  /** Where the entity is drawn. It is not asked before the first message. */
  frame(now: number): Readonly<Vec3> | undefined;
}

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

function drawWith(options: RemotesOptions): Subject {
  const remotes = createRemotes(options);
  return {
    receive: (sample: Sample, now: number): void => void remotes.receive('run', sample, now),
    frame(now: number): Readonly<Vec3> | undefined {
      remotes.update(now);
      return remotes.pose('run')?.position;
    },
  };
}

/** Sends a run over a link to a subject, or to `createRemotes` with these options, and notes what each frame draws. */
export function replay<Message = Sample>(
  run: Run,
  subject: Subject<Message> | RemotesOptions = {},
  options: ReplayOptions<Message> = {},
): Replay {
  const { send: ownSend, ...common } = options;
  const { link, interval, frameRate } = readOptions('replay', common);
  checkRun(run);
  const send = ownSend ?? (sendEvery(interval) as ReplaySender<Message>);
  const receiver = 'frame' in subject ? subject : (drawWith(subject) as Subject<Message>);
  const playback = createPlayback(run, send, link);
  for (let frame = 0; !playback.isOver; frame++) {
    const time = run.samples[0].time + (frame * 1000) / frameRate;
    playback.advance(time, (message) => receiver.receive(message, time));
    if (playback.hasHeard) playback.record(time, receiver.frame(time));
  }
  return playback.replay;
}
