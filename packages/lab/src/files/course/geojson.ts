import { faultIn, quote, type Source } from '../source.js';
import { type Json, type Line, listOf, type Point, textOf } from './line.js';

/** The WGS 84 ellipsoid. */
const RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.006_694_379_99;
const RADIANS = Math.PI / 180;

/** Metres from the Earth's axis, and north of its equator's plane. */
function onMeridian(latitude: number): [out: number, up: number] {
  const normal = RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(latitude) ** 2);
  return [normal * Math.cos(latitude), normal * (1 - ECCENTRICITY_SQUARED) * Math.sin(latitude)];
}

/** Metres east (x) and north (y), on the plane that touches the Earth at the first point. z is the altitude. */
function project(source: Source, ring: unknown): Point[] {
  const positions = (Array.isArray(ring) ? ring : []).map((position: unknown): number[] => {
    const [longitude, latitude, altitude] = Array.isArray(position) ? position : [];
    const areNumbers = [longitude, latitude, altitude ?? 0].every(Number.isFinite);
    if (areNumbers && Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90) {
      return [longitude * RADIANS, latitude * RADIANS, altitude ?? 0];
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

/** Every line, and the outer ring of every polygon. */
export function readGeoJsonLines(source: Source, node: Json, outerNames: string[] = []): Line[] {
  const properties = Object.entries(node.properties ?? {}).filter(([key]) => /^(id|name)$/i.test(key));
  const names = [...outerNames, textOf(node.id), ...properties.map(([, value]) => textOf(value))];
  const parts = listOf(node.coordinates);
  const rings = new Map<unknown, unknown[]>([
    ['LineString', [node.coordinates]],
    ['MultiLineString', parts],
    ['Polygon', parts.slice(0, 1)],
    ['MultiPolygon', parts.map((polygon) => polygon[0])],
  ]).get(node.type);
  if (rings) return rings.map((ring) => ({ names, points: project(source, ring) }));
  const children = listOf(node.features ?? node.geometries ?? [node.geometry]);
  return children.flatMap((child) => readGeoJsonLines(source, child, names));
}
