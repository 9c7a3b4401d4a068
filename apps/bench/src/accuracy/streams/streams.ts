// The sections that turn on timing: positions alone, sent on a steady cadence over good, bad and recorded links.
// `clips.ts` cuts the motion, `links.ts` lists the links, and this file sends the one over the other. `scores.ts` scores
// what is drawn. `interpolation.ts` compares the interpolators of `interpolators.ts`, and `untimed.ts` the predictors.
import type { Interpolator, Vec3 } from '@ghostline/core';
import { createLink, type Delivery, type LinkOptions, type Subject } from '@ghostline/lab';
import type { Clip, ClipSet, Message } from './clips.js';

/** A clip as it arrives. Every library is given the same. */
export interface Stream {
  clip: Clip;
  interval: number;
  deliveries: Delivery<Message>[];
  /** The quickest of them, in ms. */
  latency: number;
}

/** A position for each frame, from the first message on. */
export type Drawn = readonly (Vec3 | undefined)[];

const MESSAGE_BYTES = 64;

/** Sends the clips one after another over one link, so that each meets another stretch of a trace. */
export function sendClips({ clips, interval }: ClipSet, options: LinkOptions): Stream[] {
  const link = createLink<Message>(options);
  let start = 0;
  return clips.map((clip) => {
    for (const message of clip.messages) link.send(message, start + message.time, MESSAGE_BYTES);
    const deliveries = link
      .receive(Number.MAX_VALUE)
      .map(({ message, arrivedAt }) => ({ message, sentAt: message.time, arrivedAt: arrivedAt - start }));
    start += clip.messages.length * interval;
    const latency = Math.min(...deliveries.map(({ sentAt, arrivedAt }) => arrivedAt - sentAt));
    return { clip, interval, deliveries, latency };
  });
}

/** What the subject draws in each of the clip's frames. It takes each message at the instant of its arrival. */
export function draw({ clip, deliveries }: Stream, subject: Subject<Message>): Drawn {
  let next = 0;
  return clip.frames.map(({ time }) => {
    for (; deliveries[next]?.arrivedAt <= time; next++) {
      subject.receive(deliveries[next].message, deliveries[next].arrivedAt);
    }
    const drawn = next > 0 ? subject.frame(time) : undefined;
    return drawn && { x: drawn.x, y: drawn.y, z: drawn.z };
  });
}

export const asSubject = (
  remotes: Pick<Interpolator, 'receive' | 'update' | 'pose'>,
  isTimed: boolean,
): Subject<Message> => ({
  receive: (message: Message, now: number): void =>
    void remotes.receive(0, isTimed ? message : { position: message.position }, now),
  frame(now: number): Vec3 | undefined {
    remotes.update(now);
    return remotes.pose(0)?.position;
  },
});
