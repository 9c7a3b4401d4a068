import { betweenNeighbours } from '../../maths.js';
import { faultIn, type Note, quote, type Source } from '../source.js';
import { isJson, type Json, type Line, listOf, numberOf, type Point, textOf, widthNotes } from './line.js';

const TYPE = /^(feature|(feature|geometry)collection|topology)$/i;
const WGS_84 = /CRS:?84|4326|4979/i;

/** The WGS 84 ellipsoid. */
const RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.006_694_379_99;
const RADIANS = Math.PI / 180;

/** Metres from the Earth's axis, and north of its equator's plane. */
function onMeridian(latitude: number): [out: number, up: number] {
  const normal = RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(latitude) ** 2);
  return [normal * Math.cos(latitude), normal * (1 - ECCENTRICITY_SQUARED) * Math.sin(latitude)];
}

/** Metres east (x) and north (y), on the plane that touches the Earth at the first point. z is the altitude, or NaN. */
function project(source: Source, ring: unknown): Point[] {
  const positions = (Array.isArray(ring) ? ring : []).map((position: unknown): number[] => {
    const given = Array.isArray(position) ? position : [];
    const [longitude, latitude, altitude] = [given[0], given[1], given[2]].map(numberOf);
    const isAltitude = Number.isFinite(altitude) || (given[2] ?? null) === null;
    if (isAltitude && Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90) {
      return [longitude * RADIANS, latitude * RADIANS, altitude];
    }
    throw faultIn(source, `${quote(JSON.stringify(position))} is not [longitude, latitude] in degrees`);
  });
  return positions.map(([longitude, latitude, z]) => {
    const [firstLongitude, firstLatitude] = positions[0];
    const [[out, up], [firstOut, firstUp]] = [onMeridian(latitude), onMeridian(firstLatitude)];
    const outward = out * Math.cos(longitude - firstLongitude) - firstOut;
    const y = (up - firstUp) * Math.cos(firstLatitude) - outward * Math.sin(firstLatitude);
    return { x: out * Math.sin(longitude - firstLongitude), y, z };
  });
}

/** Gives each point with no altitude one between its neighbours', by the distance along the ground. */
function fillAltitudes(points: Point[]): string[] {
  const known = points.flatMap(({ z }, i) => (Number.isNaN(z) ? [] : i));
  const along = [0];
  for (const step of betweenNeighbours(points, (a, b) => Math.hypot(b.x - a.x, b.y - a.y))) {
    along.push(along[along.length - 1] + step);
  }
  let next = 0;
  for (const [i, point] of points.entries()) {
    if (known[next] === i) {
      next++;
      continue;
    }
    const [from, to] = [known[next - 1] ?? known[next], known[next] ?? known[next - 1]];
    const share = (along[i] - along[from]) / (along[to] - along[from] || Number.POSITIVE_INFINITY);
    point.z = known.length === 0 ? 0 : points[from].z + share * (points[to].z - points[from].z);
  }
  const missing = points.length - known.length;
  if (missing === 0 || known.length === 0) return [];
  return [`${missing} of ${points.length} points have no altitude, and were given their neighbours'`];
}

function lineOf(source: Source, ring: unknown, names: string[], notes: string[] = []): Line {
  const points = project(source, ring);
  return { names, points, isGeographic: true, notes: [...notes, ...fillAltitudes(points)] };
}

/** Adds what a feature's or a KML folder's properties say of a line in it. */
function withProperties(line: Line, properties: unknown): Line {
  if (!isJson(properties)) return line;
  const hidden = properties.visibility === false ? ['the line that it took is hidden in the file'] : [];
  return { ...line, notes: [...(line.notes ?? []), ...hidden, ...widthNotes(Object.keys(properties))] };
}

function linesIn(source: Source, node: Json, outerNames: string[]): Line[] {
  const properties = Object.entries(node.properties ?? {}).filter(([key]) => /^(id|name)$/i.test(key));
  const names = [...outerNames, textOf(node.id), ...properties.map(([, value]) => textOf(value))];
  const parts = listOf(node.coordinates);
  const outerRing = (rings: unknown): Line => {
    const [outer, hole] = listOf(rings);
    const line = lineOf(source, outer, names, hole && ["took the polygon's outer ring, and left out the inner"]);
    return line.points.length > 2 ? { ...line, closed: true } : line;
  };
  const markers = (positions: unknown): Line => ({
    ...lineOf(source, positions, names, ['joined separate points in the order of the file']),
    kind: 'markers',
  });
  switch (textOf(node.type).trim().toLowerCase()) {
    case 'linestring':
      return [lineOf(source, node.coordinates, names)];
    case 'multilinestring':
      return parts.map((part) => lineOf(source, part, names));
    case 'polygon':
      return [outerRing(parts)];
    case 'multipolygon':
      return parts.map(outerRing);
    case 'multipoint':
      return [markers(node.coordinates)];
    default: {
      const children = listOf(node.features ?? node.geometries ?? [node.geometry]);
      const lines = children
        .flatMap((child) => linesIn(source, child, names))
        .map((line) => withProperties(line, node.properties));
      if (lines.some(({ kind }) => kind === undefined)) return lines;
      const points = children.map((child) => (isJson(child.geometry) ? child.geometry : child));
      const positions = points.filter(({ type }) => type === 'Point').map(({ coordinates }) => coordinates);
      return positions.length > 1 ? [...lines, markers(positions)] : lines;
    }
  }
}

/** Anything like it counts, as its degrees must not be taken for a game's own lengths. */
export const isGeoJson = ({ type, coordinates }: Json): boolean =>
  TYPE.test(textOf(type)) || (typeof type === 'string' && Array.isArray(coordinates));

/** Every line, and the outer ring of every polygon. A collection with neither gives its points, in order. */
export function readGeoJsonLines(source: Source, json: Json, note: Note): Line[] {
  const system = isJson(json.crs) && isJson(json.crs.properties) ? textOf(json.crs.properties.name) : '';
  if (system && !WGS_84.test(system)) note(`did not apply the "crs" ${quote(system)}, and read degrees of WGS 84`);
  return linesIn(source, json, []);
}
