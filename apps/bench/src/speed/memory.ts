import { createRemotes } from '@ghostline/core';
import { settledMemory } from '../heap.js';
import { ghostline, warmRoutes } from './ours.js';
import { Session } from './session.js';

const MEMORY_CROWD = 1000;

/** The bytes that are freed, for each entity, when a crowd goes and its route memory stays. */
export function measureEntity(): number {
  const remotes = createRemotes({ routes: warmRoutes() });
  new Session(ghostline(remotes, MEMORY_CROWD), MEMORY_CROWD).skip(50, 1);
  const held = settledMemory();
  remotes.clear();
  const freed = held - settledMemory();
  // Keeps the route memory alive until after the second reading.
  remotes.routes.clear();
  return freed / MEMORY_CROWD;
}
