import { AXES } from '../../maths.js';
import { faultIn, type Note, quoteAll, type Source } from '../source.js';
import { isGeoJson, readGeoJsonLines } from './geojson.js';
import { isJson, type Json, type Line, listOf, numberOf, type Point, textOf } from './line.js';

const POSITION_KEY = /^(p|pos|position|point|location|translation|coords?|coordinates)$/;
const POINTS_KEY = /^(points|way_?points|vertices|nodes|path)$/i;
const CLOSED_KEY = /^(is_?)?(closed|loop(ed)?)$/;
const TRUTH = new Map<unknown, boolean>(
  [true, false].flatMap((truth) => [truth, Number(truth), String(truth)].map((form) => [form, truth] as const)),
);

/** An object's fields by their names in lower case, as engines differ in that. A list's are x, y and z. */
const fieldsOf = (node: Json): Map<string, unknown> =>
  new Map(
    Array.isArray(node)
      ? node.map((value, i) => [AXES[i] ?? `number ${i + 1}`, value])
      : Object.entries(node).map(([key, value]) => [key.toLowerCase(), value]),
  );

/** Any two axes make a plane. */
const isVector = (node: unknown): node is Json =>
  isJson(node) && AXES.filter((axis) => textOf(fieldsOf(node).get(axis)) !== '').length >= 2;

/** The fields of a point, with those of a position inside it, as in `{ p: { x, y, z }, width }`, brought to the top. */
function flatFieldsOf(item: unknown): Map<string, unknown> | undefined {
  if (!isJson(item)) return undefined;
  const fields = fieldsOf(item);
  if (isVector(item)) return fields;
  const inner = Array.isArray(item) ? [] : [...fields].filter(([, value]) => isVector(value));
  const [key, position] = inner.find(([name]) => POSITION_KEY.test(name)) ?? [];
  if (!key) return undefined;
  fields.delete(key);
  return new Map([...fields, ...fieldsOf(position as Json)]);
}

/** A game's own list of waypoints. `sharedWidth` is for those that have none. */
export function readPoints(list: readonly unknown[], sharedWidth?: unknown): Line {
  const counts = new Map<string, number>();
  const points = list.map((item): Point => {
    const fields = flatFieldsOf(item);
    if (!fields) return { x: Number.NaN, y: Number.NaN, z: Number.NaN };
    for (const key of fields.keys()) counts.set(key, (counts.get(key) ?? 0) + 1);
    const [x, y, z] = AXES.map((axis) => (fields.has(axis) ? numberOf(fields.get(axis)) : 0));
    const width = fields.get('width') ?? sharedWidth;
    return width === undefined ? { x, y, z } : { x, y, z, width: numberOf(width) };
  });
  const patchy = AXES.filter((axis) => (counts.get(axis) ?? list.length) < list.length);
  const unused = [...counts.keys()].filter((key) => !/^([xyz]|width)$/.test(key));
  const notes = patchy.map(
    (axis) => `only ${counts.get(axis)} of ${list.length} points have a ${axis}. The others are at 0`,
  );
  if (unused.length > 0) notes.push(`did not use the points' fields ${quoteAll(unused)}`);
  return { names: [], points, notes };
}

const isPointList = (node: unknown): node is unknown[] =>
  listOf(node).some((item) => !isGeoJson(item) && flatFieldsOf(item) !== undefined);

/** Turns `{ x: [0, 30], y: [0, 0] }`, or the same with rows by number as pandas writes it, into a list of points. */
function rowsOf(node: Json): Json[] | undefined {
  const columns = [...fieldsOf(node)].filter((field): field is [string, Json] => isJson(field[1]));
  const axes = columns.filter(([name]) => /^[xyz]$/.test(name));
  if (Array.isArray(node) || axes.length < 2) return undefined;
  const rows = new Set(axes.flatMap(([, column]) => Object.keys(column)));
  return [...rows].map((row) => Object.fromEntries(columns.map(([name, column]) => [name, column[row] ?? null])));
}

/** A list of points, with what the object that holds it says of it. */
function readHeld(list: unknown[], key: string, holder: Json): Line {
  const fields = fieldsOf(holder);
  const closedKey = [...fields.keys()].find((name) => CLOSED_KEY.test(name));
  const closed = TRUTH.get(fields.get(closedKey ?? ''));
  // Beside a height, a width is the level's.
  const hasWidth = POINTS_KEY.test(key) && numberOf(fields.get('width')) > 0 && !fields.has('height');
  const line = readPoints(list, hasWidth ? fields.get('width') : undefined);
  const used = [key.toLowerCase(), 'name', 'id', closed !== undefined && closedKey, hasWidth && 'width'];
  const unused = [...fields.keys()].filter((name) => !used.includes(name));
  const notes = [...(line.notes ?? []), ...(unused.length > 0 ? [`did not use the fields ${quoteAll(unused)}`] : [])];
  return { ...line, closed, notes };
}

/** Every list of points in a JSON file of a game's own, named by the keys that lead to it, and any GeoJSON inside it. */
export function readJsonLines(source: Source, json: Json, note: Note): Line[] {
  function find(node: unknown, outerNames: string[]): Line[] {
    if (!isJson(node)) return [];
    if (isGeoJson(node)) return readGeoJsonLines(source, node, note);
    if (Array.isArray(node) && listOf(node).some(isGeoJson)) return readGeoJsonLines(source, { features: node }, note);
    const list = isPointList(node) ? node : rowsOf(node);
    if (list) return [{ ...readPoints(list), names: outerNames }];
    if (Array.isArray(node)) return node.flatMap((item) => find(item, outerNames));
    const names = [...outerNames, textOf(node.name), textOf(node.id)];
    return Object.entries(node).flatMap(([key, value]) =>
      isPointList(value) ? { ...readHeld(value, key, node), names: [...names, key] } : find(value, [...names, key]),
    );
  }

  const lines = find(json, []);
  if (lines.length > 0) return lines;
  if (/"lat(itude)?"\s*:/i.test(source.text)) throw faultIn(source, 'holds latitudes. Save it as GeoJSON, KML or GPX');
  throw faultIn(
    source,
    'is JSON, but not GeoJSON, a Tiled map or a saved course, and has no list of points like { x, y }',
  );
}
