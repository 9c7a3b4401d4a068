import { createRemotes } from '@ghostline/core';
import { colyseus, onSimulatedClock } from '../peers/colyseus.js';
import { geckos } from '../peers/geckos.js';
import type { Peer } from '../peers/peer.js';
import { FRAMES_PER_TICK, INTERVAL_MS } from './crowd.js';
import { ghostline, shareOnRoute, warmRoutes } from './ours.js';
import { type Cost, median, Session } from './session.js';

export const NAMES = {
  ours: 'Ghostline',
  reckon: 'Colyseus reckon',
  plainReckon: 'Colyseus reckon, plain copies',
  lerp: 'Colyseus lerp',
  geckos: 'geckos interpolation',
} as const;
type Name = keyof typeof NAMES;

export interface Timing {
  count: number;
  costs: Record<Name, Cost & { miss: number }>;
  onRoute: number;
}

const ROUNDS = 9;
/** A round has about this many snapshots, and at least one of each car. */
const SNAPSHOTS_PER_ROUND = 5000;
const WARM_UP_TICKS = 20;
const DELAY = 2 * INTERVAL_MS;
/** A frame of geckos searches all cars for each car, so from this many it draws one frame of a tick's six. */
const GECKOS_CROWD = 1000;

/** Times every library on one crowd. They take turns, so that a busy spell falls on all alike. */
export function timeCrowd(count: number): Timing {
  const remotes = createRemotes({ routes: warmRoutes() });
  const peers: Record<Name, Peer> = {
    ours: ghostline(remotes, count),
    reckon: colyseus({ mode: 'reckon', step: 'straight', plain: false }, count),
    plainReckon: colyseus({ mode: 'reckon', step: 'straight', plain: true }, count),
    lerp: colyseus({ mode: 'lerp', delay: DELAY }, count),
    geckos: geckos(DELAY),
  };
  const ticks = Math.ceil(SNAPSHOTS_PER_ROUND / count);
  const entries = Object.entries(peers).map(([name, peer]) => ({
    name,
    session: new Session(peer, count),
    frames: name === 'geckos' && count >= GECKOS_CROWD ? 1 : FRAMES_PER_TICK,
    rounds: [] as Cost[],
  }));
  return onSimulatedClock(() => {
    for (const { name, session, frames } of entries) {
      // Only ours learns, so the others need no more than a full buffer.
      if (name === 'ours') session.skip(WARM_UP_TICKS, 1);
      else session.skip(4, 0);
      session.skip(ticks, frames);
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (const { session, frames, rounds } of entries) rounds.push(session.time(ticks, frames));
    }
    const costs = entries.map(({ name, session, rounds }) => {
      const middle = (key: keyof Cost): number => median(rounds.map((cost) => cost[key]));
      return [name, { draw: middle('draw'), receive: middle('receive'), miss: session.miss() }];
    });
    return { count, costs: Object.fromEntries(costs), onRoute: shareOnRoute(remotes) };
  });
}

/**
 * The cost of ten entities, in ns with `receive`, in each of the first ten minutes of an hour and then in each of the
 * last ten. The two come from separate games that take turns, as a machine's own speed drifts over a run.
 */
export function timeHour(): number[] {
  const minute = 60_000 / INTERVAL_MS;
  const [young, old] = [0, 50].map((minutes) => {
    const session = new Session(ghostline(createRemotes({ routes: warmRoutes() }), 10), 10);
    session.skip(minutes * minute);
    return { session, costs: [] as number[] };
  });
  for (let turn = 0; turn < 10; turn++) {
    for (const { session, costs } of [young, old]) {
      const { draw, receive } = session.time(minute);
      costs.push(draw + receive);
    }
  }
  return [...young.costs, ...old.costs];
}
