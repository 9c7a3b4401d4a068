import type { Vec3 } from '@ghostline/core';
import type { MatchSubject, Sample } from '@ghostline/lab';
import type { Peer } from '../peers/peer.js';

const STILL: Vec3 = { x: 0, y: 0, z: 0 };

function slopeBetween({ time: then, position: a }: Sample, { time, position: b }: Sample): Vec3 {
  const seconds = (time - then) / 1000;
  return { x: (b.x - a.x) / seconds, y: (b.y - a.y) / seconds, z: (b.z - a.z) / seconds };
}

/** Gives a snapshot with no velocity the slope of that entity's last two, which any game could work out. */
export function withVelocities(subject: MatchSubject): MatchSubject {
  const previous = new Map<number, Sample>();
  return {
    receive(id: number, snapshot: Sample, now: number): void {
      const before = previous.get(id);
      const velocity = snapshot.velocity ?? (before ? slopeBetween(before, snapshot) : STILL);
      subject.receive(id, { time: snapshot.time, position: snapshot.position, velocity }, now);
      previous.set(id, snapshot);
    },
    update: (now: number): void => subject.update(now),
    pose: (id: number) => subject.pose(id),
    remove: (id: number): void => subject.remove(id),
  };
}

/** A peer takes one time for all of a packet's entities, and recorded entities have their own. So each gets a peer. */
export function onePeerEach<Packet>(createPeer: () => Peer<Packet>): MatchSubject {
  const peers = new Map<number, Peer<Packet>>();
  const out = new Float64Array(3);
  let time = 0;
  return {
    receive(id: number, { time: sentAt, position, velocity = STILL }: Sample, now: number): void {
      const peer = peers.get(id) ?? createPeer();
      peers.set(id, peer);
      // Packed on arrival, so that a lost message never breaks a chain of patches.
      peer.receive(peer.pack([{ time: sentAt, position, velocity }]), now);
    },
    update(now: number): void {
      time = now;
    },
    pose(id: number): { position: Vec3 } {
      peers.get(id)?.draw(time, out);
      return { position: { x: out[0], y: out[1], z: out[2] } };
    },
    remove: (id: number): void => void peers.delete(id),
  };
}
