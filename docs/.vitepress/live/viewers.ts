// The ways in which a widget's ghosts turn snapshots into something to draw.
import {
  createRemotes,
  type Playout,
  type RemotesOptions,
  straightLine,
  type TimedSnapshot,
  type Vec3,
} from '@ghostline/core';
import { TICK_MS } from '@ghostline/race-kit';
import type { Network } from './network.js';

export type Message = TimedSnapshot & { sender: string };

export interface Drawn {
  position: Vec3;
  angle: number;
}

/** One player's screen. */
export interface Viewer {
  /** Returns whether the snapshot came in time to be used. */
  receive(snapshot: TimedSnapshot, arrivedAt: number): boolean;
  /** Called once a tick. */
  draw(time: number): Drawn | undefined;
}

const ID = 'player';

function between(from: Drawn, to: Drawn, share: number): Drawn {
  const along = (axis: keyof Vec3): number => from.position[axis] + share * (to.position[axis] - from.position[axis]);
  const turn = Math.atan2(Math.sin(to.angle - from.angle), Math.cos(to.angle - from.angle));
  return { position: { x: along('x'), y: along('y'), z: along('z') }, angle: from.angle + share * turn };
}

export function remotesViewer(options?: RemotesOptions): Viewer {
  const remotes = createRemotes(options);
  return {
    receive: (snapshot, arrivedAt) => remotes.receive(ID, snapshot, arrivedAt) !== 'late',
    draw(time: number): Drawn | undefined {
      remotes.update(time);
      const pose = remotes.pose(ID);
      return pose && { position: { ...pose.position }, angle: pose.angle };
    },
  };
}

/** Holds each message until its deadline, and extrapolates over those that missed it. */
export function playoutViewer(playout: Playout<Message>): Viewer {
  const viewer = remotesViewer({ predictor: straightLine(), convergence: false });
  return {
    receive: (snapshot, arrivedAt) => playout.add({ ...snapshot, sender: ID }, arrivedAt) !== 'late',
    draw(time: number): Drawn | undefined {
      const shownTime = playout.shownTime(time);
      for (const message of playout.release(time)) viewer.receive(message, shownTime);
      return viewer.draw(shownTime);
    },
  };
}

/** A lerp between buffered snapshots, at its best: with the shortest buffer that outlasts the jitter and one lost packet. */
export function lerpViewer({ latency, jitter, loss, rate }: Network): Viewer {
  const delay = latency + jitter + ((loss > 0 ? 2 : 1) * 1000) / rate;
  const buffer: (Drawn & { time: number })[] = [];
  return {
    receive({ time, position, rotation }: TimedSnapshot): boolean {
      // These snapshots come straight from a `Truth`, so they have its shapes.
      buffer.push({ time, position: position as Vec3, angle: rotation as number });
      buffer.sort((a, b) => a.time - b.time);
      return true;
    },
    draw(time: number): Drawn | undefined {
      const shownTime = time - delay;
      while (buffer.length > 1 && buffer[1].time <= shownTime) buffer.shift();
      const [from, to] = buffer;
      return to ? between(from, to, Math.max(0, shownTime - from.time) / (to.time - from.time)) : from;
    },
  };
}

/** A lerp towards what another viewer draws, in each frame, with a time constant of `response` ms. */
export function chasingViewer(leader: Viewer, response: number): Viewer {
  let drawn: Drawn | undefined;
  return {
    receive: leader.receive,
    draw(time: number): Drawn | undefined {
      const target = leader.draw(time);
      drawn = drawn && target ? between(drawn, target, 1 - Math.exp(-TICK_MS / response)) : target;
      return drawn;
    },
  };
}
