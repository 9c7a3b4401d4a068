// Scores what a page drew, with none of the game's or the library's own measuring.
import type { Page } from 'playwright-core';

interface Flat {
  x: number;
  z: number;
}

interface Heard {
  time: number;
  position: Flat;
  velocity: Flat;
  teleport: boolean;
}

/** One car in one rendered frame, with the newest snapshot that the page had of it. */
interface Sighting {
  id: string;
  time: number;
  lap: number;
  drawn: Flat;
  newest: Heard;
}

export interface Recording {
  sightings: Sighting[];
  heard: Record<string, Heard[]>;
}

/** From now on, notes after each render where the scene's objects were. */
export function startRecording(page: Page): Promise<void> {
  return page.evaluate(() => {
    const { client, scene } = window.race;
    const recording = { sightings: [], heard: {} };
    const newest = new Map();
    const flat = (vector) => ({ x: vector.x ?? vector[0], z: vector.z ?? vector[2] });
    client.on('snapshot', (id, { time, position, velocity, teleport = false }) => {
      const heard = { time, position: flat(position), velocity: flat(velocity), teleport };
      recording.heard[id] ??= [];
      recording.heard[id].push(heard);
      if (!(newest.get(id)?.time > time)) newest.set(id, heard);
    });
    scene.onAfterRender = () => {
      for (const { id, lap, finishTime } of client.race?.standings ?? []) {
        if (!newest.has(id) || finishTime !== null) continue;
        const [x, , z] = scene.getObjectByName(`car ${id}`).matrixWorld.elements.slice(12);
        recording.sightings.push({ id, time: client.drawTime, lap, drawn: { x, z }, newest: newest.get(id) });
      }
    };
    window.recording = recording;
  });
}

export const readRecording = (page: Page): Promise<Recording> => page.evaluate(() => window.recording);

const gap = (a: Flat, b: Flat): number => Math.hypot(a.x - b.x, a.z - b.z);

/** Where the server had the car: between the two snapshots around that time, which came later. */
function truthAt(heard: Heard[], time: number): Flat | undefined {
  const index = heard.findIndex((snapshot) => snapshot.time >= time);
  if (index < 1 || heard[index].teleport) return undefined;
  const [{ position: from, time: start }, { position: to, time: end }] = [heard[index - 1], heard[index]];
  const share = (time - start) / (end - start);
  return { x: from.x + (to.x - from.x) * share, z: from.z + (to.z - from.z) * share };
}

/** Mean errors in metres from the second lap on, and the mean age in ms of the snapshots they were drawn from. */
export function laterLapErrors({ sightings, heard }: Recording, ids: string[]) {
  const sum = { drawn: 0, straightLine: 0, age: 0 };
  let samples = 0;
  for (const snapshots of Object.values(heard)) snapshots.sort((a, b) => a.time - b.time);
  for (const { id, time, lap, drawn, newest } of sightings) {
    const truth = lap > 1 && ids.includes(id) ? truthAt(heard[id], time) : undefined;
    if (!truth) continue;
    const { position, velocity } = newest;
    const seconds = (time - newest.time) / 1000;
    sum.drawn += gap(drawn, truth);
    sum.straightLine += gap({ x: position.x + velocity.x * seconds, z: position.z + velocity.z * seconds }, truth);
    sum.age += time - newest.time;
    samples++;
  }
  return { drawn: sum.drawn / samples, straightLine: sum.straightLine / samples, age: sum.age / samples, samples };
}
