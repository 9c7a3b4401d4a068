import { type Course, createCourse } from '@ghostline/core';
import { bearing, beside, curvatureThrough, modulo, type Placement, type Point } from '../math.js';
import { LAYOUTS, type Layout, TRACK_IDS, type TrackId } from './layouts.js';
import { traceOutline } from './outline.js';

/** A point of the centre line. */
export interface Station extends Placement {
  /** Metres from the start line. */
  distance: number;
  /** 1 / radius, positive in a left-hand bend. */
  curvature: number;
}

export interface Track {
  readonly id: TrackId;
  readonly name: string;
  /** The whole width of the road, in metres. */
  readonly width: number;
  /** The closed centre line, with its width. It begins on the start line. */
  readonly course: Course;
  /** The points of the course, evenly spaced about 2 m apart. */
  readonly stations: readonly Readonly<Station>[];
}

/** The places on the starting grid, which is the most cars in a race. */
export const GRID_SIZE = 12;
/** Metres of grass beside the road. A car that goes further is put back, and all scenery stands beyond. */
export const RUN_OFF = 14;

const STATION_SPACING = 2;
const built = new Map<TrackId, Track>();

const lift = ({ x, z }: Point): [number, number, number] => [x, 0, z];

export const isTrackId = (value: unknown): value is TrackId => TRACK_IDS.includes(value as TrackId);

export function buildTrack(id: TrackId, { name, width, corners }: Layout = LAYOUTS[id]): Track {
  const outline = createCourse(traceOutline(corners).map(lift), { closed: true });
  const count = Math.round(outline.length / STATION_SPACING);
  const points = Array.from({ length: count }, (_, i) => outline.pointAt((outline.length * i) / count));
  const course = createCourse(points, { closed: true, width });
  const stations = points.map((point, i): Station => {
    const before = points[(i + count - 1) % count];
    const after = points[(i + 1) % count];
    return {
      x: point.x,
      z: point.z,
      heading: bearing(before, after),
      distance: (course.length * i) / count,
      curvature: curvatureThrough(before, point, after),
    };
  });
  return { id, name, width, course, stations };
}

/** The track of that id: the same object each time. */
export function getTrack(id: TrackId): Track {
  if (!isTrackId(id)) throw new RangeError(`There is no track "${id}". The tracks are ${TRACK_IDS.join(', ')}`);
  const track = built.get(id) ?? buildTrack(id);
  built.set(id, track);
  return track;
}

/** The index of the station nearest to a distance, which may be negative or many laps long. */
export function stationIndex({ course, stations }: Track, distance: number): number {
  return modulo(Math.round((distance / course.length) * stations.length), stations.length);
}

export const stationAt = (track: Track, distance: number): Station => track.stations[stationIndex(track, distance)];

/** A place on the staggered grid, from 0 for pole. Its `distance` is negative: it lies before the start line. */
export function gridSlot(track: Track, slot: number): Placement & { distance: number } {
  const distance = -6 - 4 * slot;
  return { ...beside(stationAt(track, distance), ((slot % 2 ? -1 : 1) * track.width) / 5), distance };
}
