import type { Element } from '@xmldom/xmldom';
import { type Note, quote } from '../source.js';
import { isCourseName } from './choose.js';
import { childrenOf, type Json, type Line, listOf, numberOf, type Point, textOf, widthNotes } from './line.js';
import { tileCentre } from './tilesets.js';

/** From an object's coordinates to pixels on the screen. */
type Projection = (x: number, y: number) => [x: number, y: number];

/** What a layer takes from the map and the groups that it is in. */
interface Place {
  names: string[];
  left: number;
  top: number;
  project: Projection;
  isIsometric: boolean;
  tilesets: Json[];
  notes: string[];
}

const ORDER_PROPERTY = /^(order|index|number|sequence)$/i;
/** Games often hide the layer that holds their waypoints, so a hidden line is as likely a course as any other. */
const visibilityNotes = ({ visible }: Json): string[] =>
  visible === false || numberOf(visible) === 0 ? ['the line that it took is hidden in the map'] : [];
const pointsOf = (list: unknown): Json[] => (Array.isArray(list) ? list.map((point) => point ?? {}) : []);

/** A game's own file may have `layers` too, but not with Tiled's objects or fields. */
export const isTiled = (json: Json): boolean =>
  Array.isArray(json.layers) &&
  Boolean(json.type === 'map' || json.tilewidth || listOf(json.layers).some((one) => one.objects ?? one.layers));

/** A TMX element in the shape of Tiled's JSON, so that one reader serves both. */
export function tmxToJson(element: Element): Json {
  const node: Json = Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value]));
  const children = (...tags: string[]): Element[] =>
    childrenOf(element).filter(({ tagName }) => tags.includes(tagName));
  node.layers = children('group', 'objectgroup').map(tmxToJson);
  node.objects = children('object').map(tmxToJson);
  node.properties = children('properties').flatMap(childrenOf).map(tmxToJson);
  node.tilesets = children('tileset').map(tmxToJson);
  for (const child of children('text', 'ellipse', 'tileoffset')) node[child.tagName] = tmxToJson(child);
  for (const shape of children('polyline', 'polygon')) {
    const pairs = (shape.getAttribute('points') ?? '').match(/\S+/g) ?? [];
    node[shape.tagName] = pairs.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
  }
  return node;
}

/** Tiled keeps an object's points relative to it, and turns them about it on the screen. `x` and `y` are projected. */
function toPixels(object: Json, [x, y]: [number, number], { left, top, project }: Place): Point {
  const [originX, originY] = project(numberOf(object.x ?? 0), numberOf(object.y ?? 0));
  const angle = (numberOf(object.rotation ?? 0) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: left + originX + x * cos - y * sin, y: top + originY + x * sin + y * cos, z: 0 };
}

function readShape(object: Json, place: Place): Line {
  const points = pointsOf(object.polygon ?? object.polyline).map(({ x, y }) =>
    toPixels(object, place.project(numberOf(x), numberOf(y)), place),
  );
  const properties = listOf(object.properties).map(({ name }) => textOf(name));
  const notes = [...place.notes, ...visibilityNotes(object), ...widthNotes(properties)];
  return { names: [...place.names, textOf(object.name)], points, closed: object.polygon ? true : undefined, notes };
}

function centreOf(object: Json, place: Place): { point: Point; notes: string[] } {
  const [width, height] = [numberOf(object.width ?? 0), numberOf(object.height ?? 0)];
  if (!object.gid) return { point: toPixels(object, place.project(width / 2, height / 2), place), notes: [] };
  const { across, down, notes } = tileCentre(object.gid, place.tilesets, place.isIsometric);
  return { point: toPixels(object, [across * width, down * height], place), notes };
}

/** Markers go by a property such as `order`, or else by a number in their names, where each has its own. */
function inOrder(markers: readonly Json[]): { ordered: readonly Json[]; by: string } {
  const property = (marker: Json): unknown =>
    listOf(marker.properties).find(({ name }) => ORDER_PROPERTY.test(textOf(name)))?.value;
  const inName = (marker: Json): unknown => /^\D*(\d+)\D*$/.exec(textOf(marker.name))?.[1];
  for (const [by, rank] of [
    ['their order property', property],
    ['the numbers in their names', inName],
  ] as const) {
    const ranks = new Set(markers.map((marker) => numberOf(rank(marker))));
    if (ranks.has(Number.NaN) || ranks.size < markers.length) continue;
    return { ordered: markers.toSorted((a, b) => numberOf(rank(a)) - numberOf(rank(b))), by };
  }
  return { ordered: markers, by: 'their order in the file' };
}

function readMarkers(markers: readonly Json[], place: Place): Line {
  const { ordered, by } = inOrder(markers);
  const centres = ordered.map((marker) => centreOf(marker, place));
  const notes = [
    ...place.notes,
    ...centres.flatMap((centre) => centre.notes),
    `joined the centres of ${markers.length} markers, by ${by}`,
  ];
  return { names: place.names, points: centres.map(({ point }) => point), kind: 'markers', notes };
}

/** One or two shapes are too few to mark a course out, so one of them may have been drawn as the course. */
function noteOutlines(markers: readonly Json[], place: Place, note: Note): void {
  if (markers.length > 2) return;
  for (const { name, ellipse, gid, width } of markers) {
    const names = [...place.names, textOf(name)].filter(Boolean);
    if (!ellipse && (gid || !(numberOf(width) > 0) || !names.some(isCourseName))) continue;
    const shape = `${ellipse ? 'ellipse' : 'shape'} in ${names.map(quote).join('/') || 'a layer with no name'}`;
    note(`did not read the outline of the ${shape}. If it is the course, draw it as a polygon`);
  }
}

function readLayer(layer: Json, outer: Place, note: Note): Line[] {
  const name = textOf(layer.name);
  const hasParallax = numberOf(layer.parallaxx ?? 1) !== 1 || numberOf(layer.parallaxy ?? 1) !== 1;
  const place: Place = {
    ...outer,
    names: [...outer.names, name],
    left: outer.left + numberOf(layer.offsetx ?? 0),
    top: outer.top + numberOf(layer.offsety ?? 0),
    notes: [
      ...outer.notes,
      ...visibilityNotes(layer),
      ...(hasParallax ? [`did not apply the parallax of ${quote(name)}`] : []),
    ],
  };
  const objects = listOf(layer.objects);
  const isShape = (object: Json): boolean => (object.polygon ?? object.polyline) !== undefined;
  const markers = objects.filter((object) => !isShape(object) && !object.text);
  const template = objects.find((object) => object.template)?.template;
  if (template) note(`did not open the template ${quote(textOf(template))}, so its shape and size are left out`);
  noteOutlines(markers, place, note);
  return [
    ...objects.filter(isShape).map((object) => readShape(object, place)),
    readMarkers(markers, place),
    ...listOf(layer.layers).flatMap((inner) => readLayer(inner, place, note)),
  ];
}

/** Every polyline and polygon, and each layer's other objects as markers, in pixels as Tiled shows them. */
export function readTiledLines(map: Json, note: Note): Line[] {
  const place: Place = {
    names: [],
    left: 0,
    top: 0,
    project: (x, y) => [x, y],
    isIsometric: false,
    tilesets: listOf(map.tilesets),
    notes: [],
  };
  const orientation = textOf(map.orientation);
  const [width, height, rows] = [map.tilewidth, map.tileheight, map.height ?? 0].map(numberOf);
  if (orientation === 'isometric' && width > 0 && height > 0) {
    // Both of an object's axes run along the tiles' edges, and count a tile as its height in pixels.
    place.project = (x: number, y: number): [number, number] => [((x - y) * width) / (2 * height), (x + y) / 2];
    place.left = (rows * width) / 2;
    place.isIsometric = true;
    note('the map is isometric, so the course is in pixels on the screen, not along the tiles');
  } else if (!/^(|orthogonal|staggered|hexagonal)$/.test(orientation)) {
    note(`did not apply the orientation ${quote(orientation)}`);
  }
  return readLayer(map, place, note);
}
