import { createRemotes, type Interpolator, type Pose, type Remotes, type Routes } from '@ghostline/core';
import type { Sample } from '../drives.js';
import type { Peer } from '../peers/peer.js';
import { crowdAt, idsFor, type Scene } from './scenes.js';

/** This build of core, or another. */
export interface Core {
  createRemotes: typeof createRemotes;
}

const EARLIER_PLAYERS = 10;

/** A route memory of the default size, with the scene's history in it. */
export function warmRoutes(scene: Scene, core: Core = { createRemotes }): Routes {
  const { history, interval, latency } = scene;
  const remotes = core.createRemotes();
  for (let time = -history; time < 0; time += interval) {
    for (const [i, car] of crowdAt(scene, EARLIER_PLAYERS, time).entries()) remotes.receive(i, car, time + latency);
    remotes.update(time + latency);
  }
  remotes.clear();
  return remotes.routes;
}

/** Ghostline as a peer. Each pose is looked up in each frame, though a game may keep it. */
export function ghostline(remotes: Interpolator, scene: Scene, count: number): Peer<readonly Sample[]> {
  const ids = idsFor(scene, count);
  return {
    pack: (cars: readonly Sample[]): readonly Sample[] => cars,
    receive(cars: readonly Sample[], now: number): void {
      for (let i = 0; i < count; i++) remotes.receive(ids[i], cars[i], now);
    },
    draw(now: number, out: Float64Array): void {
      remotes.update(now);
      for (let i = 0; i < count; i++) {
        const { position } = remotes.pose(ids[i]) as Pose;
        out[3 * i] = position.x;
        out[3 * i + 1] = position.y;
        out[3 * i + 2] = position.z;
      }
    },
  };
}

/** The share of entities that follow a remembered route. */
export function shareOnRoute(remotes: Remotes): number {
  const ids = remotes.ids();
  return ids.filter((id) => remotes.diagnostics(id)?.model === 'route').length / ids.length;
}
