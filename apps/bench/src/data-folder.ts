import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Course } from '@ghostline/core';
import { loadCourse, loadRuns } from '@ghostline/lab';
import * as v from 'valibot';
import type { Drive, DriveSet, Sample } from './drives.js';

const INDEX = join('laps', 'index.json');
const Index = v.array(
  v.object({ set: v.string(), file: v.string(), course: v.nullish(v.string()), laps: v.number(), jumps: v.number() }),
);

/** The folder that holds `laps` and `links`, given either it or its `laps`. */
export function findDataFolder(path: string): string {
  const folder = [resolve(path), dirname(resolve(path))].find((each) => existsSync(join(each, INDEX)));
  if (!folder || !existsSync(path)) throw new Error(`--data takes a folder with ${INDEX} in it, and ${path} has none.`);
  return folder;
}

function readMotion(file: string): Pick<Drive, 'samples' | 'rotations'> {
  const [run] = loadRuns(file);
  const samples = run.samples.map(({ time, position, velocity }): Sample => {
    if (!velocity) throw new Error(`${file} needs the columns vx, vy and vz.`);
    return { time, position, velocity };
  });
  const rotations = run.samples.flatMap(({ rotation }) => (typeof rotation === 'object' ? rotation : []));
  return { samples, rotations: rotations.length === samples.length ? rotations : undefined };
}

function readIndex(file: string): v.InferOutput<typeof Index> {
  try {
    return v.parse(Index, JSON.parse(readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new Error(`${file} must be a list of { set, file, course, laps, jumps }: ${(cause as Error).message}`);
  }
}

/** The recorded drives of a data folder, less those in which the car was rescued. */
export function loadRecordings(folder: string): DriveSet[] {
  const sets = new Map<string, Drive[]>();
  const courses = new Map<string, Course>();
  for (const { set, file, course, laps, jumps } of readIndex(join(folder, INDEX))) {
    if (jumps > 0) continue;
    if (course && !courses.has(course)) courses.set(course, loadCourse(join(folder, course), { closed: true }));
    const motion = readMotion(join(folder, file));
    const drive = {
      name: file,
      track: dirname(file),
      ...motion,
      laps,
      course: course ? courses.get(course) : undefined,
    };
    sets.set(set, [...(sets.get(set) ?? []), drive]);
  }
  return [...sets].map(([name, drives]) => ({ name, drives }));
}
