import type { Vec3 } from '@ghostline/core';
import type { Subject } from '@ghostline/lab';
import { colyseus } from '../../peers/colyseus.js';
import { geckos } from '../../peers/geckos.js';
import type { Peer } from '../../peers/peer.js';
import type { Message } from './clips.js';
import type { Stream } from './streams.js';

/** A peer with every setting chosen but its buffer, which is in ms. */
export interface Variant {
  settings: string;
  create(stream: Stream, buffer: number): Subject<Message>;
}

export interface Rival {
  name: string;
  /** The buffers to try, in intervals. They stay within the snapshots that it keeps. */
  buffers: readonly number[];
  variants(isTimed: boolean): Variant[];
}

const STILL: Vec3 = { x: 0, y: 0, z: 0 };
const SMOOTHINGS = [0, 12, 25, 50, 100, 200];

function drive<Packet>(peer: Peer<Packet>, { latency }: Stream, isTimed: boolean): Subject<Message> {
  const out = new Float64Array(3);
  let isFirst = true;
  return {
    receive({ time, position }: Message, now: number): void {
      // Both peers set their clock by the first message, so it is told to have been as quick as the quickest.
      const arrivedAt = isTimed && isFirst ? time + latency : now;
      peer.receive(peer.pack([{ time: isTimed ? time : now, position, velocity: STILL }]), arrivedAt);
      isFirst = false;
    },
    frame(now: number): Vec3 {
      peer.draw(now, out);
      return { x: out[0], y: out[1], z: out[2] };
    },
  };
}

const lerp = (isTimed: boolean, smoothMs: number, hasGrid: boolean): Variant => ({
  settings: `${smoothMs ? `, smoothMs ${smoothMs}` : ''}${hasGrid ? ', tickInterval' : ''}`,
  create(stream: Stream, delay: number): Subject<Message> {
    const { interval } = stream;
    const timing = isTimed ? { patchInterval: interval } : { byArrival: true, tickInterval: hasGrid ? interval : 0 };
    return drive(colyseus({ mode: 'lerp', delay, smoothMs, ...timing }, 1), stream, isTimed);
  },
});

export const RIVALS: readonly Rival[] = [
  {
    name: 'geckos',
    buffers: [0.5, 1, 2, 3, 5, 8, 14, 25, 50, 100],
    variants: (isTimed) => [{ settings: '', create: (stream, buffer) => drive(geckos(buffer), stream, isTimed) }],
  },
  {
    name: 'Colyseus lerp',
    buffers: [0.5, 1, 2, 3, 5, 8, 14],
    variants: (isTimed) =>
      (isTimed ? [false] : [true, false]).flatMap((hasGrid) => SMOOTHINGS.map((ms) => lerp(isTimed, ms, hasGrid))),
  },
];
