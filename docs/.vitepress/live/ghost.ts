import {
  type Codec,
  createRemotes,
  createSender,
  type Playout,
  periodic,
  type RemotesOptions,
  type SenderOptions,
  type TimedSnapshot,
} from '@ghostline/core';
import { createLink } from '@ghostline/lab/link';
import { type Frame, type Measures, measure } from '@ghostline/lab/replay';
import type { Truth } from './car.js';

export type Message = TimedSnapshot & { sender: string };

/** One way to send and draw the car. */
export interface GhostPlan {
  label: string;
  remotes?: RemotesOptions;
  /** Default: periodic, at the network's rate. */
  sender?: SenderOptions;
  codec?: Codec;
  createPlayout?: () => Playout<Message>;
}

export interface Network {
  /** One way, in ms. */
  latency: number;
  jitter: number;
  /** In percent. */
  loss: number;
  /** Snapshots a second. */
  rate: number;
  transport: 'udp' | 'tcp';
}

export interface Ghost {
  readonly label: string;
  /** What was drawn in the last 10 s, oldest first. */
  readonly frames: readonly (Frame & { angle: number })[];
  /** With `isCut`, whatever is sent in this tick is lost. */
  step(truth: Truth, isCut?: boolean): void;
  /** The lab's measures of those frames, once there are enough. */
  score(): Measures | undefined;
}

const FRAMES_SCORED = 600;
const FEWEST_FRAMES = 60;
const ID = 'car';

/** A sender, a link and a receiver. Every ghost's link has the same seed, so equal senders lose the same packets. */
export function createGhost(plan: GhostPlan, { rate, loss, ...delays }: Network): Ghost {
  const { codec } = plan;
  const sender = createSender({ rule: periodic({ interval: 1000 / rate }), codec, ...plan.sender });
  const link = createLink<TimedSnapshot>({ ...delays, loss: loss / 100 });
  const remotes = createRemotes(plan.remotes);
  const playout = plan.createPlayout?.();
  const frames: (Frame & { angle: number })[] = [];
  const packets: { time: number; bytes: number }[] = [];
  let jumpedAt = Number.NEGATIVE_INFINITY;

  function send(snapshot: TimedSnapshot, isCut: boolean): void {
    const { time } = snapshot;
    const bytes = codec?.encode(snapshot);
    if (packets.push({ time, bytes: bytes?.length ?? JSON.stringify(snapshot).length }) > FRAMES_SCORED)
      packets.shift();
    if (!isCut) link.send(codec && bytes ? { time, ...codec.decode(bytes) } : snapshot, time);
  }

  return {
    label: plan.label,
    frames,
    step(truth: Truth, isCut = false): void {
      const { time } = truth;
      const snapshot = sender.update(truth);
      if (snapshot) send(snapshot, isCut);
      for (const { message, arrivedAt } of link.receive(time)) {
        if (playout) playout.add({ ...message, sender: ID }, arrivedAt);
        else remotes.receive(ID, message, arrivedAt);
      }
      const shownTime = playout?.shownTime(time) ?? time;
      for (const message of playout?.release(time) ?? []) remotes.receive(ID, message, shownTime);
      remotes.update(shownTime);

      const pose = remotes.pose(ID);
      if (!pose) return;
      if (truth.teleport) jumpedAt = time;
      // Nothing can foresee a respawn, so frames go unscored until word of it can have arrived.
      const teleporting = time - jumpedAt < delays.latency + delays.jitter + 1000 / rate;
      frames.push({ time, drawn: { ...pose.position }, truth: truth.position, angle: pose.angle, teleporting });
      if (frames.length > FRAMES_SCORED) frames.shift();
    },
    score(): Measures | undefined {
      if (frames.filter((frame) => !frame.teleporting).length < FEWEST_FRAMES) return undefined;
      return measure({ frames, packets }, { from: frames[0].time });
    },
  };
}
