import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Course, createCourse } from '@ghostline/core';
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

function readTable(file: string, required: readonly string[]): Record<string, number>[] {
  const [header, ...lines] = readFileSync(file, 'utf8').trim().split(/\r?\n/);
  const names = header.split(',');
  return lines.map((line, i) => {
    const row = Object.fromEntries(line.split(',').map((cell, column) => [names[column], Number.parseFloat(cell)]));
    const missing = required.find((name) => !Number.isFinite(row[name]));
    if (missing) throw new Error(`${file}, line ${i + 2}: there is no number in the column "${missing}".`);
    return row;
  });
}

const readSamples = (file: string): Sample[] =>
  readTable(file, ['t', 'x', 'y', 'z', 'vx', 'vy', 'vz']).map(({ t, x, y, z, vx, vy, vz }) => ({
    time: t * 1000,
    position: { x, y, z },
    velocity: { x: vx, y: vy, z: vz },
  }));

const readCourse = (file: string): Course =>
  createCourse(
    readTable(file, ['x', 'y', 'z']).map(({ x, y, z, width }) => ({ x, y, z, width })),
    { closed: true },
  );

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
    if (course && !courses.has(course)) courses.set(course, readCourse(join(folder, course)));
    const samples = readSamples(join(folder, file));
    const drive = { name: file, track: dirname(file), samples, laps, course: course ? courses.get(course) : undefined };
    sets.set(set, [...(sets.get(set) ?? []), drive]);
  }
  return [...sets].map(([name, drives]) => ({ name, drives }));
}
