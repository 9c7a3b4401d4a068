import { getHeapStatistics } from 'node:v8';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createGhosts as createBabylonGhosts } from '@ghostline/babylon';
import { createRemotes, type Routes } from '@ghostline/core';
import type { BaseGhosts } from '@ghostline/core/adapter';
import { createGhosts as createThreeGhosts } from '@ghostline/three';
import { Object3D } from 'three';
import type { Sample } from '../drives.js';
import { settledMemory } from '../heap.js';
import type { Peer } from '../peers/peer.js';
import { FRAMES_PER_TICK } from './crowd.js';
import { ghostline, idsFor, warmRoutes } from './ours.js';
import { median, overheadOf, Session } from './session.js';

/** Few enough that most ticks pass with no collection. */
export const GARBAGE_CROWD = 100;
const MEMORY_CROWD = 1000;

const heapUsed = (): number => getHeapStatistics().used_heap_size;

function bound(create: (options: { clock: () => number; routes: Routes }, ids: string[]) => BaseGhosts): Peer {
  let time = 0;
  const ids = idsFor(GARBAGE_CROWD);
  const ghosts = create({ clock: (): number => time, routes: warmRoutes() }, ids);
  return {
    pack: (cars: readonly Sample[]): readonly Sample[] => cars,
    receive(cars: readonly Sample[], now: number): void {
      time = now;
      for (const [i, id] of ids.entries()) ghosts.receive(id, cars[i]);
    },
    draw(now: number): void {
      time = now;
      ghosts.update();
    },
  };
}

function garbageOf(peer: Peer): number {
  const session = new Session(peer, GARBAGE_CROWD);
  session.skip(500);
  const overhead = overheadOf(heapUsed);
  // The heap shrinks over a tick with a collection in it.
  const growths = Array.from({ length: 200 }, () => session.tick(heapUsed).draw - overhead).filter(
    (bytes) => bytes >= 0,
  );
  return median(growths) / (FRAMES_PER_TICK * GARBAGE_CROWD);
}

/** The bytes allocated for each entity in each frame, once the code is warm. */
export function measureGarbage(): Record<string, number> {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const engine = new NullEngine();
  const scene = new Scene(engine);
  const three = bound((options, ids) => {
    const ghosts = createThreeGhosts(options);
    const parent = new Object3D();
    for (const id of ids) ghosts.bind(id, parent.add(new Object3D()).children.at(-1) as Object3D);
    return ghosts;
  });
  const babylon = bound((options, ids) => {
    const ghosts = createBabylonGhosts(scene, options);
    for (const id of ids) ghosts.bind(id, new TransformNode(id, scene));
    return ghosts;
  });
  const core = ghostline(createRemotes({ routes: warmRoutes() }), GARBAGE_CROWD);
  const garbage = { core: garbageOf(core), three: garbageOf(three), babylon: garbageOf(babylon) };
  engine.dispose();
  return garbage;
}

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
