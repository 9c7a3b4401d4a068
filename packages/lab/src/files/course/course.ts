// Reads a track from a file. This file tells the format from the text. A reader lists the lines in it, in the shape of
// `line.ts`: `csv.ts`, `json.ts`, `svg/`, `tiled.ts`, or `geojson.ts`, which `gps.ts` feeds with KML and GPX. `choose.ts`
// picks the line that is the track, and this file guesses whether it is a circuit.
import { type Course, createCourse } from '@ghostline/core';
import { AXES, betweenNeighbours, distance, largest, sum } from '../../maths.js';
import { faultIn, type Note, openSource, type ReadOptions, type Source } from '../source.js';
import { chooseLine } from './choose.js';
import { readCsvLines } from './csv.js';
import { isGeoJson, readGeoJsonLines } from './geojson.js';
import { readGpxLines, readKmlLines } from './gps.js';
import { readJsonLines, readPoints } from './json.js';
import { hasSeveralLaps } from './laps.js';
import { type Json, type Line, type Point, parseJson, parseXml } from './line.js';
import { type CourseFileOptions, checkCourseOptions } from './options.js';
import { readSvgLines } from './svg/svg.js';
import { isTiled, readTiledLines, tmxToJson } from './tiled.js';

const FORMAT = 'ghostline-course';
/** Ends this near, as a share of the length, meet. */
const TOUCHING = 0.005;
/** A list of points may leave out its last step: a gap up to this many of its longest steps, and this share of its length. */
const [LAST_STEPS, LAST_SHARE] = [2, 0.1];
/** Ends this near may belong to a circuit, which is worth a note. */
const NEAR = 0.34;

function readSaved(source: Source, { version, points, closed }: Json): Line {
  if (typeof version !== 'number') throw faultIn(source, 'is a saved course, but its "version" is not a number');
  if (version !== 1) throw faultIn(source, `is a course of version ${version}, which needs a later Ghostline`);
  if (typeof closed !== 'boolean') throw faultIn(source, 'is a saved course, but its "closed" is not true or false');
  if (!Array.isArray(points)) throw faultIn(source, 'is a saved course, but its "points" are not a list');
  return { ...readPoints(points), closed };
}

/** The format is told by the content: names get changed. */
function readLines(source: Source, options: ReadOptions, note: Note): { lines: Line[]; isDrawn: boolean } {
  const start = source.text.trimStart()[0];
  if (start === '<') {
    const root = parseXml(source);
    if (root.localName === 'svg') return { lines: readSvgLines(source, root, note), isDrawn: true };
    if (root.localName === 'map') return { lines: readTiledLines(tmxToJson(root), note), isDrawn: true };
    if (root.localName === 'kml') return { lines: readKmlLines(source, root, note), isDrawn: false };
    if (root.localName === 'gpx') return { lines: readGpxLines(source, root, note), isDrawn: false };
    throw faultIn(source, 'is XML, but neither an SVG drawing nor a Tiled map, KML or GPX');
  }
  // JSON behind a stray comment should be refused as JSON, not as a CSV.
  const isJson = start === '{' || /^\s*(\{\s*"|\[\s*[[{])/m.test(source.text.slice(0, 2000));
  if (!isJson) return { lines: readCsvLines(source, options), isDrawn: false };
  const json = parseJson(source);
  if (json.format === FORMAT) return { lines: [readSaved(source, json)], isDrawn: true };
  if (isTiled(json)) return { lines: readTiledLines(json, note), isDrawn: true };
  if (isGeoJson(json)) return { lines: readGeoJsonLines(source, json, note), isDrawn: false };
  return { lines: readJsonLines(source, json, note), isDrawn: false };
}

/** A drawing tool has its own way to close a shape, so an open one is believed. A list of points has none. */
function guessClosed(points: readonly Point[], isDrawn: boolean, note: Note): boolean {
  const steps = betweenNeighbours(points, distance);
  const [gap, length] = [distance(points[0], points[points.length - 1]), sum(steps)];
  if (gap === 0) return true;
  const lastStep = isDrawn ? 0 : Math.min(LAST_STEPS * largest(steps), LAST_SHARE * length);
  const limit = Math.max(TOUCHING * length, lastStep);
  const apart = `its ends are ${Number(gap.toPrecision(3))} apart`;
  if (gap <= limit) note(`${apart}, so it is taken for a circuit. Pass --open if it is not one`);
  else if (gap <= NEAR * length) note(`the line is open, and ${apart}. Pass --closed if it is a circuit`);
  return gap <= limit;
}

/** A track in degrees is tiny, and far from the origin for its size. */
function looksLikeDegrees(points: readonly Point[]): boolean {
  const [{ x, y }] = points;
  const isOnEarth = Math.max(Math.abs(x), Math.abs(y)) <= 180 && Math.hypot(x, y) > 2;
  return isOnEarth && points.every((point) => Math.hypot(point.x - x, point.y - y) < 0.2);
}

/** The course in a file, and whether its axes are east, north and altitude. */
export function readCourse(path: string, options: CourseFileOptions): { course: Course; isGeographic: boolean } {
  const note = (text: string): void => options.onNote?.(`${path}: ${text}`);
  checkCourseOptions(options, note);
  const source = openSource(path);
  try {
    const { lines, isDrawn } = readLines(source, options, note);
    const line = chooseLine(source, lines, options.layer, note);
    const points = line.flatten?.() ?? line.points;
    const faulty = points.findIndex((point) => !AXES.every((axis) => Number.isFinite(point[axis])));
    if (faulty >= 0) throw faultIn(source, `point ${faulty + 1} of the line has a coordinate that is not a number`);
    for (const text of new Set(line.notes)) note(text);
    if (looksLikeDegrees(points))
      note('read its numbers as lengths. If they are degrees, save it as GeoJSON, KML or GPX');
    const closed = options.closed ?? line.closed ?? guessClosed(points, isDrawn && line.kind !== 'markers', note);
    const course = createCourse(points, { closed });
    if (hasSeveralLaps(course))
      note('the line goes round more than once, and the course holds every lap. Cut it to one');
    return { course, isGeographic: line.isGeographic ?? false };
  } catch (error) {
    if (error instanceof RangeError && /call stack/.test(error.message)) {
      throw faultIn(source, 'is nested too deeply to read');
    }
    const [, refusal] = /^Ghostline: (.*)/s.exec((error as Error).message) ?? [];
    throw refusal ? faultIn(source, refusal) : error;
  }
}

/**
 * Reads a course from CSV, SVG, a Tiled map (TMX or JSON), GeoJSON, KML, GPX, points in JSON, or a file saved by
 * `ghostline course`.
 *
 * @example
 * const track = loadCourse('track.svg', { layer: 'centre', closed: true });
 */
export function loadCourse(path: string, options: CourseFileOptions = {}): Course {
  return readCourse(path, options).course;
}

/** A course as the text of a file, which `createCourse(points, { closed })` takes once parsed. */
export function writeCourse({ closed, points }: Course): string {
  const round = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toPrecision(12)) : value;
  return `${JSON.stringify({ format: FORMAT, version: 1, closed, points }, round)}\n`;
}

/** Turns a course drawn on x-y onto x-z, the ground of most 3D games, by swapping y and z. Its y goes to `north`. */
export const layOnGround = ({ points, closed }: Course, north: 'z' | '-z' = 'z'): Course =>
  createCourse(
    points.map((point) => ({ ...point, y: point.z, z: north === 'z' ? point.y : -point.y })),
    { closed },
  );
