import { BABYLON } from './engines/babylon.js';
import { readPoses } from './engines/core.js';
import { staged } from './engines/stage.js';
import { THREE } from './engines/three.js';
import { TRACK } from './scenes.js';
import { median, Session } from './session.js';

export interface InstanceTiming {
  count: number;
  rows: { name: string; draw: number; miss: number }[];
}

const COUNT = 10_000;
const ROUNDS = 9;
const STAGES = {
  'No engine, reading each pose': readPoses,
  'Three.js, `bindInstances`': THREE.bindInstances,
  'Three.js, one `bind` each': THREE['single instances'],
  'Babylon.js, `bindInstances`': BABYLON.bindInstances,
  'Babylon.js, one `bind` each': BABYLON['single instances'],
};

/** Times the two ways to move the instances of one mesh. They take turns, so that a busy spell falls on all alike. */
export async function timeInstances(): Promise<InstanceTiming> {
  const entries = [];
  for (const [name, setStage] of Object.entries(STAGES)) {
    const peer = await staged(setStage, COUNT, 'clock');
    const session = new Session(peer, TRACK, COUNT);
    session.skip(20, 1);
    entries.push({ name, peer, session, rounds: [] as number[] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { session, rounds } of entries) rounds.push(session.time(1).draw);
  }
  const rows = entries.map(({ name, peer, session, rounds }) => ({
    name,
    draw: median(rounds),
    miss: peer.miss(session.truth()),
  }));
  for (const { peer } of entries) peer.close();
  return { count: COUNT, rows };
}
