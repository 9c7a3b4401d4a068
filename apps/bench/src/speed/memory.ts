import { createRemotes, type Remotes, type Routes } from '@ghostline/core';
import { settledMemory } from '../heap.js';
import { ghostline, warmRoutes } from './ours.js';
import { TRACK } from './scenes.js';
import { median, Session } from './session.js';

export const MEMORY_CROWDS = [1000, 10_000];

/** In a function of its own, so that no stale register of the caller's keeps the crowd alive. */
function drive(holder: Remotes[], routes: Routes, count: number): void {
  holder.push(createRemotes({ routes }));
  new Session(ghostline(holder[0], TRACK, count), TRACK, count).skip(50, 1);
}

/** The median of three, as what an earlier part of the run left behind can be freed in the middle of one. */
export const measureEntity = (count: number): number => median([0, 1, 2].map(() => freedPerEntity(count)));

/** The bytes that are freed, for each entity, when a whole `remotes` goes and its route memory stays. */
function freedPerEntity(count: number): number {
  const routes = warmRoutes(TRACK);
  const holder: Remotes[] = [];
  drive(holder, routes, count);
  const held = settledMemory();
  holder.pop();
  const freed = held - settledMemory();
  // Keeps the route memory alive until after the second reading.
  routes.clear();
  // Something else still holds the crowd, which would pass for a small one.
  if (freed / count < 100) throw new Error(`Dropping ${count} entities freed only ${freed} bytes.`);
  return freed / count;
}
