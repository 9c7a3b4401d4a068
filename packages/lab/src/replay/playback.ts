import type { Vec3 } from '@ghostline/core';
import { demandNoOthers, demandPositive } from '../check.js';
import { createLink } from '../link/index.js';
import { positionAfter, type Run, type Sample } from './run.js';
import type { Replay, ReplayOptions, ReplaySender } from './types.js';

/** One run on its way over its own link. */
export interface Playback<Message> {
  /** Sends the samples up to `time`, and hands what has arrived by then to `receive`. */
  advance(time: number, receive: (message: Message) => void): void;
  /** Notes the frame drawn at `time`, beside the truth. */
  record(time: number, drawn: Readonly<Vec3> | undefined): void;
  hasReceived: boolean;
  /** Every sample has been sent. */
  isOver: boolean;
  readonly replay: Replay;
}

/** A time, a position and a velocity in 32-bit floats, an id, and the headers of UDP and IPv4. */
const SNAPSHOT_BYTES = 64;
/** Times read from a file are rounded: a sample this many ms early is still on time. */
export const ROUNDING = 0.01;
/** How long after hearing of a teleport a subject may take to show it, in ms. Interpolators take a while. */
const TELEPORT_GRACE = 500;

export function sendEvery(interval: number): ReplaySender<Sample> {
  let slot = Number.NEGATIVE_INFINITY;
  return (sample: Sample) => {
    const current = Math.floor((sample.time + ROUNDING) / interval);
    if (current === slot && !sample.teleport) return undefined;
    slot = current;
    return { message: sample, bytes: SNAPSHOT_BYTES };
  };
}

/** Checks the options that every replay takes, and fills in their defaults. */
export function readOptions(
  owner: string,
  options: Omit<ReplayOptions, 'send'>,
): Required<Omit<ReplayOptions, 'send'>> {
  const { link = {}, interval = 100, frameRate = 60, ...others } = options;
  demandNoOthers(owner, others);
  demandPositive('the interval of a replay', interval);
  demandPositive('the frame rate of a replay', frameRate);
  return { link, interval, frameRate };
}

export function createPlayback<Message>(
  { samples }: Run,
  send: ReplaySender<Message>,
  settings: ReplayOptions['link'],
): Playback<Message> {
  const link = createLink<Message>(settings);
  const replay: Replay = { frames: [], packets: [] };
  let next = 0;
  let [jumpedAt, unmeasuredUntil] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];

  const playback: Playback<Message> = {
    advance(time: number, receive: (message: Message) => void): void {
      for (; next < samples.length && samples[next].time <= time + ROUNDING; next++) {
        const sample = samples[next];
        const sentAt = Math.min(sample.time, time);
        if (sample.teleport && next > 0) [jumpedAt, unmeasuredUntil] = [sentAt, Number.POSITIVE_INFINITY];
        const packet = send(sample);
        if (!packet) continue;
        link.send(packet.message, sentAt, packet.bytes);
        replay.packets.push({ time: sentAt, bytes: packet.bytes });
      }
      playback.isOver = next === samples.length;
      if ((link.nextArrival ?? Number.POSITIVE_INFINITY) > time) return;
      for (const { message, sentAt } of link.receive(time)) {
        receive(message);
        playback.hasReceived = true;
        if (sentAt >= jumpedAt) unmeasuredUntil = Math.min(unmeasuredUntil, time + TELEPORT_GRACE);
      }
    },
    record(time: number, drawn: Readonly<Vec3> | undefined): void {
      if (!drawn || time > samples[samples.length - 1].time + ROUNDING) return;
      replay.frames.push({
        time,
        drawn: { x: drawn.x, y: drawn.y, z: drawn.z },
        truth: positionAfter(samples, next - 1, time),
        teleporting: time < unmeasuredUntil || samples[next]?.teleport === true,
      });
    },
    hasReceived: false,
    isOver: false,
    replay,
  };
  return playback;
}
