import { type Course, createCourse } from '@ghostline/core';
import { networkEngine } from '@ghostline/twin';
import { evaluate, type Recording, splitRecordings, trainEngine } from '@ghostline/twin/train';
import { type Drive, type DriveSet, endOf } from '../drives.js';
import {
  alongArc,
  type Body,
  constantVelocity,
  gapBetween,
  LAP_RATE,
  lapModel,
  MOTION,
  motionLesson,
} from './lap-model.js';
import { atMostHalf, errorRow, OUTAGE_HEADING, OUTAGES, outagesAt, type Section } from './table.js';

type Lap = Recording<Body, Course> & { set: string };

const FOLDS = 3;
const CUTS = { spacing: LAP_RATE / 2, history: LAP_RATE, outages: outagesAt(LAP_RATE), distance: gapBetween };
/** A car this many metres from the stretch that it was on has taken a fork, and is looked for afresh. */
const LOST = 15;

/** The newest sample at each tick, carried on to that tick at its own velocity: interpolating would leak the future. */
function resample(drive: Drive, side: 1 | -1): Omit<Body, 'distance'>[] {
  const { samples } = drive;
  const bodies = [];
  for (let time = samples[0].time, i = 0; time <= endOf(drive); time += 1000 / LAP_RATE) {
    // Stamps are rounded, so one that is a hair late still counts as this tick's.
    while (samples[i + 1]?.time <= time + 0.01) i++;
    const { position, velocity } = samples[i];
    const age = (time - samples[i].time) / 1000;
    const [x, z] = [position.x + velocity.x * age, position.z + velocity.z * age];
    bodies.push({ x: side * x, z, vx: side * velocity.x, vz: velocity.z });
  }
  return bodies;
}

/** A drive on the ground plane, mirrored if `side` is −1, with its course turned to run the way that it is driven. */
function toLap(set: string, drive: Drive, course: Course, side: 1 | -1): Lap {
  const bodies = resample(drive, side);
  const points = course.points.map(({ x, z }) => ({ x: side * x, y: 0, z }));
  const given = createCourse(points, { closed: true });
  const agreement = bodies.reduce((sum, { x, z, vx, vz }) => {
    const tangent = given.tangentAt(given.project([x, 0, z]).distance);
    return sum + tangent.x * vx + tangent.z * vz;
  }, 0);
  const world = agreement >= 0 ? given : createCourse(points.reverse(), { closed: true });
  let near: number | undefined;
  const states = bodies.map(({ x, z, vx, vz }): Body => {
    let found = world.project([x, 0, z], { near });
    if (found.gap > LOST) found = world.project([x, 0, z], { direction: [vx, 0, vz] });
    near = found.distance;
    return { x, z, vx, vz, distance: near };
  });
  return { set, race: drive.track, driver: drive.name, world, states };
}

function arcErrors(laps: Lap[]): number[][] {
  return CUTS.outages.map((ticks, i) =>
    laps.flatMap(({ states }) => {
      const errors = [];
      for (let cut = CUTS.history - 1; cut + Math.max(...CUTS.outages) < states.length; cut += CUTS.spacing) {
        errors.push(gapBetween(alongArc(states[cut - 1], states[cut], OUTAGES[i]), states[cut + ticks]));
      }
      return errors;
    }),
  );
}

/** Cross-validation by track: each is scored by a network that never saw it. The weights are thrown away. */
export async function realLaps(sets: DriveSet[], log: (line: string) => void): Promise<Section[]> {
  const lapsOn = (side: 1 | -1): Lap[] =>
    sets.flatMap(({ name, drives }) =>
      drives.flatMap((drive) => (drive.course ? toLap(name, drive, drive.course, side) : [])),
    );
  const [laps, mirrored] = [lapsOn(1), lapsOn(-1)];
  const tracks = [...new Set(laps.map(({ race }) => race))].sort();
  if (tracks.length < FOLDS)
    throw new Error(`--data needs runs with a course on ${FOLDS} tracks or more, and has ${tracks.length}.`);

  const errors = new Map<Lap, number[][]>();
  for (let fold = 0; fold < FOLDS; fold++) {
    log(`Training on real laps, fold ${fold + 1} of ${FOLDS}…`);
    const { kept, heldOut } = splitRecordings(laps, { races: tracks.filter((_, i) => i % FOLDS === fold) });
    const { kept: seen, heldOut: validation } = splitRecordings(kept, { races: [kept[kept.length - 1].race] });
    const training = [...seen, ...mirrored.filter(({ race }) => seen.some((lap) => lap.race === race))];
    const weights = await trainEngine(motionLesson, { training, validation, hidden: 32, rounds: 6 });
    const model = lapModel(networkEngine(MOTION, weights));
    for (const lap of heldOut) errors.set(lap, evaluate(model, [lap], CUTS));
  }

  return [...new Set(laps.map(({ set }) => set))].map((set): Section => {
    const own = laps.filter((lap) => lap.set === set);
    const twin = OUTAGES.map((_, i) => own.flatMap((lap) => errors.get(lap)?.[i] ?? []));
    const straight = evaluate(constantVelocity, own, CUTS);
    const size = `${new Set(own.map(({ race }) => race)).size} tracks, ${twin[0].length} outages`;
    return {
      title: `Real laps: ${set}, each track left out of training (${size})`,
      rows: [
        OUTAGE_HEADING,
        errorRow('Constant velocity', straight),
        errorRow('`arc`', arcErrors(own)),
        errorRow('The twin', twin),
      ],
      targets: [atMostHalf('constant velocity', 1, twin, straight)],
    };
  });
}
