import type { EntityId, Snapshot, VectorLike } from '@ghostline/core';
import type { BaseGhosts, GhostsOptions } from '@ghostline/core/adapter';
import type { Sample } from '../../drives.js';
import type { Peer } from '../../peers/peer.js';
import { warmRoutes } from '../ours.js';
import { idsFor, TRACK } from '../scenes.js';

/** Ghosts with something bound to each id. */
export interface Stage extends Pick<BaseGhosts, 'receive' | 'update'> {
  /** The world x at which the engine would draw a car. */
  drawnX(index: number): number;
  close?(): void;
}

export type SetStage = (options: GhostsOptions, ids: EntityId[]) => Stage | Promise<Stage>;

/** A game with a shared clock sends `time` and `velocity`. One with `latency` has numeric ids, rotations and `data`. */
export type Feed = 'clock' | 'latency';

export interface StagedPeer extends Peer<readonly Snapshot[]> {
  /** The mean distance, along x, of the engine's cars from these true ones: proof that the measured work was done. */
  miss(truth: readonly Sample[]): number;
  close(): void;
}

function withRotation({ position, velocity }: Sample, index: number): Snapshot {
  const { x, z } = velocity as VectorLike & { x: number; z: number };
  const half = Math.atan2(x, z) / 2;
  return { position, rotation: { x: 0, y: Math.sin(half), z: 0, w: Math.cos(half) }, data: { lap: index } };
}

export async function staged(setStage: SetStage, count: number, feed: Feed): Promise<StagedPeer> {
  const time = { now: 0 };
  const ids = feed === 'clock' ? idsFor(TRACK, count) : Array.from({ length: count }, (_, i) => i);
  const latency = feed === 'latency' ? TRACK.latency : undefined;
  const stage = await setStage({ clock: (): number => time.now, routes: warmRoutes(TRACK), latency }, ids);
  return {
    pack: (cars: readonly Sample[]): readonly Snapshot[] => (feed === 'clock' ? cars : cars.map(withRotation)),
    receive(cars: readonly Snapshot[], now: number): void {
      time.now = now;
      for (let i = 0; i < count; i++) stage.receive(ids[i], cars[i]);
    },
    draw(now: number): void {
      time.now = now;
      stage.update();
    },
    miss(truth: readonly Sample[]): number {
      return truth.reduce((sum, { position }, i) => sum + Math.abs(stage.drawnX(i) - position.x), 0) / count;
    },
    close: (): void => stage.close?.(),
  };
}
