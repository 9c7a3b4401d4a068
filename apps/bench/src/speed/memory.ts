import { setImmediate } from 'node:timers/promises';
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

async function freedPerEntity(create: () => Peer, count: number): Promise<number> {
  const holder: Peer[] = [];
  drive(holder, create, count);
  // Colyseus puts its predictor in a WeakRef, which holds it until the task ends.
  await setImmediate();
  const held = settledMemory();
  holder.pop();
  const freed = held - settledMemory();
  // Something else still holds the crowd, which would pass for a small one.
  if (freed / count < 100) throw new Error(`Dropping ${count} entities freed only ${freed} bytes.`);
  return freed / count;
}

/** The median of three, as what an earlier part of the run left behind can be freed in the middle of one. */
async function measure(create: () => Peer, count: number): Promise<number> {
  const rounds: number[] = [];
  while (rounds.length < 3) rounds.push(await freedPerEntity(create, count));
  return median(rounds);
}

/** Leaves out Ghostline's route memory, whose size is fixed. */
export function measureOurs(count: number): Promise<number> {
  const routes = warmRoutes(TRACK);
  return measure(() => ghostline(createRemotes({ routes }), TRACK, count), count);
}

/** Leaves out a Colyseus room's own state, which its games have anyway. */
export async function measureMemory(count: number): Promise<Memory> {
  const delay = 2 * TRACK.interval;
  const state = await measure(() => colyseus({ mode: 'none' }, count), count);
  return {
    ours: await measureOurs(count),
    interpolator: await measure(() => ghostline(createInterpolator(), TRACK, count), count),
    reckon: (await measure(() => colyseus({ mode: 'reckon', step: 'straight', plain: true }, count), count)) - state,
    lerp: (await measure(() => colyseus({ mode: 'lerp', delay }, count), count)) - state,
    geckos: await measure(() => geckos(delay), count),
  };
}
