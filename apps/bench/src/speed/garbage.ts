import { getHeapStatistics } from 'node:v8';
import { BABYLON } from './engines/babylon.js';
import { readPoses } from './engines/core.js';
import { PHASER } from './engines/phaser.js';
import { type Feed, type SetStage, staged } from './engines/stage.js';
import { THREE } from './engines/three.js';
import { framesPerTick, TRACK } from './scenes.js';
import { median, overheadOf, Session } from './session.js';

/** Few enough that most ticks pass with no collection. */
const CROWD = 100;
/** In metres. A car that is drawn at all is far nearer than this, and one that is not is far further. */
const LOST = 5;

const heapUsed = (): number => getHeapStatistics().used_heap_size;

async function garbageOf(name: string, setStage: SetStage, feed: Feed): Promise<number> {
  const peer = await staged(setStage, CROWD, feed);
  const session = new Session(peer, TRACK, CROWD);
  session.skip(500);
  const overhead = overheadOf(heapUsed);
  // The heap shrinks over a tick with a collection in it.
  const growths = Array.from({ length: 200 }, () => session.tick(heapUsed).draw - overhead).filter(
    (bytes) => bytes >= 0,
  );
  const miss = peer.miss(session.truth());
  peer.close();
  if (!(miss < LOST)) throw new Error(`${name} drew its cars ${miss} m from the truth, so its garbage means nothing.`);
  return median(growths) / (framesPerTick(TRACK) * CROWD);
}

/** The bytes allocated for each entity in each frame, once the code is warm. */
export async function measureGarbage(): Promise<Record<string, number>> {
  const garbage: Record<string, number> = {
    core: await garbageOf('core', readPoses, 'clock'),
    'core, with latency': await garbageOf('core', readPoses, 'latency'),
  };
  for (const [engine, stages] of Object.entries({ three: THREE, babylon: BABYLON, phaser: PHASER })) {
    for (const [way, setStage] of Object.entries(stages)) {
      const name = `${engine}, ${way}`;
      garbage[name] = Math.max(await garbageOf(name, setStage, 'clock'), await garbageOf(name, setStage, 'latency'));
    }
  }
  return garbage;
}
