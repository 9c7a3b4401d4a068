import { createInterpolator, createRemotes } from '@ghostline/core';
import { settledMemory } from '../heap.js';
import { colyseus, onSimulatedClock } from '../peers/colyseus.js';
import { geckos } from '../peers/geckos.js';
import type { Peer } from '../peers/peer.js';
import { ghostline, warmRoutes } from './ours.js';
import { TRACK } from './scenes.js';
import { median, Session } from './session.js';

/** Enough to fill every library's buffer. */
const TICKS = 130;

/** The bytes that each library holds for one entity. */
export type Memory = Record<'ours' | 'interpolator' | 'reckon' | 'lerp' | 'geckos', number>;

/** In a function of its own, so that no stale register of the caller's keeps the crowd alive. */
function drive(holder: Peer[], create: () => Peer, count: number): void {
  holder.push(create());
  onSimulatedClock(() => new Session(holder[0], TRACK, count).skip(TICKS, 1));
}

function freedPerEntity(create: () => Peer, count: number): number {
  const holder: Peer[] = [];
  drive(holder, create, count);
  const held = settledMemory();
  holder.pop();
  const freed = held - settledMemory();
  // Something else still holds the crowd, which would pass for a small one.
  if (freed / count < 100) throw new Error(`Dropping ${count} entities freed only ${freed} bytes.`);
  return freed / count;
}

/** The median of three, as what an earlier part of the run left behind can be freed in the middle of one. */
const measure = (create: () => Peer, count: number): number =>
  median([0, 1, 2].map(() => freedPerEntity(create, count)));

/** Leaves out Ghostline's route memory, whose size is fixed. */
export function measureOurs(count: number): number {
  const routes = warmRoutes(TRACK);
  return measure(() => ghostline(createRemotes({ routes }), TRACK, count), count);
}

/** Leaves out a Colyseus room's own state, which its games have anyway. */
export function measureMemory(count: number): Memory {
  const delay = 2 * TRACK.interval;
  const state = measure(() => colyseus({ mode: 'none' }, count), count);
  return {
    ours: measureOurs(count),
    interpolator: measure(() => ghostline(createInterpolator(), TRACK, count), count),
    reckon: measure(() => colyseus({ mode: 'reckon', step: 'straight', plain: true }, count), count) - state,
    lerp: measure(() => colyseus({ mode: 'lerp', delay }, count), count) - state,
    geckos: measure(() => geckos(delay), count),
  };
}
