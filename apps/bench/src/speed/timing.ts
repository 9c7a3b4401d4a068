import { createInterpolator, createRemotes, type Remotes } from '@ghostline/core';
import { colyseus, onSimulatedClock } from '../peers/colyseus.js';
import { geckos } from '../peers/geckos.js';
import type { Peer } from '../peers/peer.js';
import type { EarlierBuild } from './earlier-build.js';
import { type Core, ghostline, shareOnRoute, warmRoutes } from './ours.js';
import { framesPerTick, type Scene, TRACK } from './scenes.js';
import { type Cost, median, Session } from './session.js';

export interface LibraryCost extends Cost {
  name: string;
  /** The mean error in the last frame, in metres. */
  miss: number;
}

export interface Timing {
  scene: string;
  count: number;
  costs: Record<'ours' | 'interpolator' | 'reckon' | 'plainReckon' | 'lerp' | 'geckos', LibraryCost> & {
    earlier?: LibraryCost;
  };
  onRoute: number;
}

const ROUNDS = 9;
/** A round has about this many snapshots, and at least one of each car. */
const SNAPSHOTS_PER_ROUND = 5000;
/** A frame of geckos searches all cars for each car, so from this many it draws only one frame of each tick. */
const GECKOS_CROWD = 1000;

/** Times every library on one crowd. They take turns, so that a busy spell falls on all alike. */
export function timeCrowd(scene: Scene, count: number, earlier?: EarlierBuild): Timing {
  const start = (core: Core): Remotes => core.createRemotes({ routes: warmRoutes(scene, core) });
  const remotes = start({ createRemotes });
  const delay = 2 * scene.interval;
  const reckon = (plain: boolean): Peer => colyseus({ mode: 'reckon', step: 'straight', plain }, count);
  const peers: { key: keyof Timing['costs']; name: string; peer: Peer }[] = [
    { key: 'ours', name: 'Ghostline', peer: ghostline(remotes, scene, count) },
    { key: 'reckon', name: 'Colyseus reckon', peer: reckon(false) },
    { key: 'plainReckon', name: 'Colyseus reckon, plain copies', peer: reckon(true) },
    { key: 'interpolator', name: 'Ghostline interpolator', peer: ghostline(createInterpolator(), scene, count) },
    { key: 'lerp', name: 'Colyseus lerp', peer: colyseus({ mode: 'lerp', delay }, count) },
    { key: 'geckos', name: 'geckos interpolation', peer: geckos(delay) },
  ];
  if (earlier)
    peers.splice(1, 0, { key: 'earlier', name: earlier.name, peer: ghostline(start(earlier.core), scene, count) });
  const ticks = Math.ceil(SNAPSHOTS_PER_ROUND / count);
  const entries = peers.map(({ key, name, peer }) => ({
    key,
    name,
    session: new Session(peer, scene, count),
    frames: key === 'geckos' && count >= GECKOS_CROWD ? 1 : framesPerTick(scene),
    rounds: [] as Cost[],
  }));
  return onSimulatedClock(() => {
    for (const { key, session, frames } of entries) {
      // Only Ghostline learns, so the others need no more than a full buffer.
      if (key === 'ours' || key === 'earlier') session.skip(scene.warmUp / scene.interval, 1);
      else session.skip(4, 0);
      session.skip(ticks, frames);
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (const { session, frames, rounds } of entries) rounds.push(session.time(ticks, frames));
    }
    const costs = entries.map(({ key, name, session, rounds }) => {
      const middle = (part: keyof Cost): number => median(rounds.map((cost) => cost[part]));
      return [key, { name, draw: middle('draw'), receive: middle('receive'), miss: session.miss() }];
    });
    return { scene: scene.name, count, costs: Object.fromEntries(costs), onRoute: shareOnRoute(remotes) };
  });
}

/**
 * The cost of ten entities, in ns with `receive`, in each of the first ten minutes of an hour and then in each of the
 * last ten. The two come from separate games that take turns, as a machine's own speed drifts over a run.
 */
export function timeHour(): number[] {
  const minute = 60_000 / TRACK.interval;
  const [young, old] = [0, 50].map((minutes) => {
    const session = new Session(ghostline(createRemotes({ routes: warmRoutes(TRACK) }), TRACK, 10), TRACK, 10);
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
