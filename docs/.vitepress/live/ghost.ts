import {
  type Codec,
  createSender,
  periodic,
  type RemotesOptions,
  type SenderOptions,
  type TimedSnapshot,
} from '@ghostline/core';
import { createLink } from '@ghostline/lab/link';
import type { Frame } from '@ghostline/lab/replay';
import type { Truth } from './mover.js';
import type { Network } from './network.js';
import { remotesViewer, type Viewer } from './viewers.js';

/** One way to send and draw the mover. */
export interface GhostPlan {
  label: string;
  remotes?: RemotesOptions;
  /** Default: `createRemotes`, with the options above. */
  createViewer?: (network: Network) => Viewer;
  /** Default: periodic, at the network's rate. */
  sender?: SenderOptions;
  codec?: Codec;
  /** It is on the sender's own screen, so its snapshots cross no network. */
  isLocal?: boolean;
  /** The index of the ghost that the sender sees meanwhile. Default: the sender sees the truth. */
  senderSees?: number;
}

/** Each list holds the last 10 s, oldest first. */
export interface Ghost {
  readonly plan: GhostPlan;
  readonly frames: (Frame & { angle: number })[];
  readonly packets: { time: number; bytes: number }[];
  readonly arrivals: { time: number; isLate: boolean }[];
  /** With `isCut`, whatever is sent in this tick is lost. */
  step(truth: Truth, isCut?: boolean): void;
}

const MS_KEPT = 10_000;

/** A sender, a link and a viewer. Every ghost's link has the same seed, so equal senders lose the same packets. */
export function createGhost(plan: GhostPlan, network: Network): Ghost {
  const { codec } = plan;
  const { rate, loss, ...delays } = network;
  const sender = createSender({ rule: periodic({ interval: 1000 / rate }), codec, ...plan.sender });
  const link = createLink<TimedSnapshot>({ ...delays, loss: loss / 100 });
  const viewer = plan.createViewer?.(network) ?? remotesViewer(plan.remotes);
  const frames: Ghost['frames'] = [];
  const packets: Ghost['packets'] = [];
  const arrivals: Ghost['arrivals'] = [];
  let jumpedAt = Number.NEGATIVE_INFINITY;

  function receive(snapshot: TimedSnapshot, time: number): void {
    arrivals.push({ time, isLate: !viewer.receive(snapshot, time) });
  }

  function send(snapshot: TimedSnapshot, isCut: boolean): void {
    const { time } = snapshot;
    const bytes = codec?.encode(snapshot);
    packets.push({ time, bytes: bytes?.length ?? JSON.stringify(snapshot).length });
    if (plan.isLocal) receive(snapshot, time);
    else if (!isCut) link.send(codec && bytes ? { time, ...codec.decode(bytes) } : snapshot, time);
  }

  return {
    plan,
    frames,
    packets,
    arrivals,
    step(truth: Truth, isCut = false): void {
      const { time } = truth;
      const snapshot = sender.update(truth);
      if (snapshot) send(snapshot, isCut);
      for (const { message, arrivedAt } of link.receive(time)) receive(message, arrivedAt);

      if (truth.teleport) jumpedAt = time;
      // Nothing can foresee a respawn, so frames go unscored until word of it can have arrived.
      const teleporting = time - jumpedAt < delays.latency + delays.jitter + 1000 / rate;
      const drawn = viewer.draw(time);
      if (drawn) frames.push({ time, drawn: drawn.position, truth: truth.position, angle: drawn.angle, teleporting });
      for (const list of [frames, packets, arrivals]) while (list[0]?.time <= time - MS_KEPT) list.shift();
    },
  };
}
