import type { Course, Motion } from '@ghostline/core';
import { type Recording, splitRecordings, trainMotion } from '@ghostline/twin/train';
import { type Drive, type DriveSet, endOf } from '../drives.js';
import { compare } from './compare.js';
import { motionTwin, pool, type Run, score } from './rivals.js';
import type { Errors, Section } from './table.js';

type Lap = Recording<Motion, Course> & Run & { set: string };

/** Ticks a second. Some recordings have little more. */
const LAP_RATE = 10;
const FOLDS = 3;

/** The newest sample at each tick, carried on to that tick at its own velocity: interpolating would leak the future. */
function resample(drive: Drive): Motion[] {
  const { samples } = drive;
  const states = [];
  for (let time = samples[0].time, i = 0; time <= endOf(drive); time += 1000 / LAP_RATE) {
    // Stamps are rounded, so one that is a hair late still counts as this tick's.
    while (samples[i + 1]?.time <= time + 0.01) i++;
    const { position, velocity } = samples[i];
    const age = (time - samples[i].time) / 1000;
    const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => position[axis] + velocity[axis] * age);
    states.push({ position: { x, y, z }, velocity });
  }
  return states;
}

const tracksOf = (laps: Lap[]): string[] => [...new Set(laps.map(({ race }) => race))].sort();

/** The last track of each set, by name, is for validation. It may choose a design or a round, so it is never scored. */
export function splitLaps(sets: DriveSet[]): { scored: Lap[]; validation: Lap[] } {
  const bySet = sets.map(({ name: set, drives }) =>
    drives.flatMap((drive): Lap[] => {
      const { track: race, name: driver, course: world } = drive;
      return world ? [{ set, race, driver, world, tickRate: LAP_RATE, states: resample(drive) }] : [];
    }),
  );
  const races = bySet.flatMap((laps) => tracksOf(laps).slice(-1));
  const laps = bySet.flat();
  const count = tracksOf(laps).length - races.length;
  if (count < FOLDS)
    throw new Error(`--data needs runs with a course on ${FOLDS} tracks besides each set's last, and has ${count}.`);
  const { kept, heldOut } = splitRecordings(laps, { races });
  return { scored: kept, validation: heldOut };
}

/** Cross-validation by track: each is scored by a network that never saw it. The weights are thrown away. */
export async function realLaps(sets: DriveSet[], log: (line: string) => void): Promise<Section[]> {
  const { scored, validation } = splitLaps(sets);
  const errors = new Map<Lap, Errors>();
  for (let fold = 0; fold < FOLDS; fold++) {
    log(`Training on real laps, fold ${fold + 1} of ${FOLDS}…`);
    const { kept, heldOut } = splitRecordings(scored, { races: tracksOf(scored).filter((_, i) => i % FOLDS === fold) });
    const twin = motionTwin(await trainMotion({ tickRate: LAP_RATE, training: kept, validation }));
    for (const lap of heldOut) errors.set(lap, score(twin, lap));
  }
  return [...new Set(scored.map(({ set }) => set))].map((set) => {
    const laps = scored.filter((lap) => lap.set === set);
    const trained = pool(laps.map((lap) => errors.get(lap) ?? []));
    return compare(`Real laps: ${set} (${tracksOf(laps).length} tracks, ${trained[0].length} outages)`, laps, trained);
  });
}
