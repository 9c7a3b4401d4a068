import { createRemotes, createRoutes, type Pose, type Remotes, type Routes } from '@ghostline/core';
import type { Sample } from '../drives.js';
import type { Peer } from '../peers/peer.js';
import { crowdAt, INTERVAL_MS, LAP_MS, LATENCY_MS } from './crowd.js';

const TEACHERS = 10;

/** A route memory of the default size, in which ten cars have driven two laps. */
export function warmRoutes(): Routes {
  const routes = createRoutes();
  const remotes = createRemotes({ routes });
  for (let time = -2 * LAP_MS; time < 0; time += INTERVAL_MS) {
    for (const [i, car] of crowdAt(TEACHERS, time).entries()) remotes.receive(i, car, time + LATENCY_MS);
    remotes.update(time + LATENCY_MS);
  }
  remotes.clear();
  return routes;
}

export const idsFor = (count: number): string[] => Array.from({ length: count }, (_, i) => `car-${i}`);

/** Ghostline as a peer. Each pose is looked up in each frame, though a game may keep it. */
export function ghostline(remotes: Remotes, count: number): Peer<readonly Sample[]> {
  const ids = idsFor(count);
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
