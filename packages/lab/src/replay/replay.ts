import { createRemotes, type RemotesOptions, type Vec3 } from '@ghostline/core';
import { demandNoOthers, demandPositive } from '../check.js';
import { createLink } from '../link/link.js';
import type { LinkOptions } from '../link/settings.js';
import { checkRun, positionAfter, type Run, type Sample } from './run.js';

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

/** A time, a position and a velocity in 32-bit floats, an id, and the headers of UDP and IPv4. */
const SNAPSHOT_BYTES = 64;
/** Times read from a file are rounded: a sample this many ms early is still on time. */
const ROUNDING = 0.01;
/** How long after hearing of a teleport a subject may take to show it, in ms. Interpolators take a while. */
const TELEPORT_GRACE = 500;

function sendEvery(interval: number): ReplaySender<Sample> {
  let slot = Number.NEGATIVE_INFINITY;
  return (sample: Sample) => {
    const current = Math.floor((sample.time + ROUNDING) / interval);
    if (current === slot && !sample.teleport) return undefined;
    slot = current;
    return { message: sample, bytes: SNAPSHOT_BYTES };
  };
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
  const { link: settings, interval = 100, send: ownSend, frameRate = 60, ...others } = options;
  demandNoOthers('replay', others);
  demandPositive('the interval of a replay', interval);
  demandPositive('the frame rate of a replay', frameRate);
  checkRun(run);
  const { samples } = run;
  const send = ownSend ?? (sendEvery(interval) as ReplaySender<Message>);
  const receiver = 'frame' in subject ? subject : (drawWith(subject) as Subject<Message>);
  const link = createLink<Message>(settings);
  const result: Replay = { frames: [], packets: [] };
  let [next, hasHeard] = [0, false];
  let [jumpedAt, unmeasuredUntil] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];

  for (let frame = 0; next < samples.length; frame++) {
    const time = samples[0].time + (frame * 1000) / frameRate;
    for (; next < samples.length && samples[next].time <= time + ROUNDING; next++) {
      const sample = samples[next];
      const sentAt = Math.min(sample.time, time);
      if (sample.teleport && next > 0) [jumpedAt, unmeasuredUntil] = [sentAt, Number.POSITIVE_INFINITY];
      const packet = send(sample);
      if (!packet) continue;
      link.send(packet.message, sentAt, packet.bytes);
      result.packets.push({ time: sentAt, bytes: packet.bytes });
    }
    for (const { message, sentAt } of link.receive(time)) {
      receiver.receive(message, time);
      hasHeard = true;
      if (sentAt >= jumpedAt) unmeasuredUntil = Math.min(unmeasuredUntil, time + TELEPORT_GRACE);
    }
    const drawn = hasHeard ? receiver.frame(time) : undefined;
    if (!drawn || time > samples[samples.length - 1].time + ROUNDING) continue;
    result.frames.push({
      time,
      drawn: { x: drawn.x, y: drawn.y, z: drawn.z },
      truth: positionAfter(samples, next - 1, time),
      teleporting: time < unmeasuredUntil || samples[next]?.teleport === true,
    });
  }
  return result;
}
