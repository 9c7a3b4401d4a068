import type { Element } from '@xmldom/xmldom';
import { type Note, quote } from '../source.js';
import { childrenOf, type Json, type Line, listOf, numberOf, type Point, textOf } from './line.js';

/** From an object's coordinates to pixels on the screen. */
type Projection = (x: number, y: number) => [x: number, y: number];

/** What a layer takes from the map and the groups that it is in. */
interface Place {
  names: string[];
  left: number;
  top: number;
  project: Projection;
  isIsometric: boolean;
  notes: string[];
}

const ORDER_PROPERTY = /^(order|index|number|sequence)$/i;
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
  if (children('text').length > 0) node.text = true;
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
  const { names, notes } = place;
  return { names: [...names, textOf(object.name)], points, closed: object.polygon ? true : undefined, notes };
}

/** A tile stands on its origin, by its bottom left corner or, in an isometric map, the middle of its bottom edge. */
function centreOf(object: Json, place: Place): Point {
  const [across, down] = [numberOf(object.width ?? 0) / 2, numberOf(object.height ?? 0) / 2];
  if (!object.gid) return toPixels(object, place.project(across, down), place);
  return toPixels(object, [place.isIsometric ? 0 : across, -down], place);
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
  const notes = [...place.notes, `joined the centres of ${markers.length} markers, by ${by}`];
  return { names: place.names, points: ordered.map((marker) => centreOf(marker, place)), kind: 'markers', notes };
}

function readLayer(layer: Json, outer: Place, note: Note): Line[] {
  const name = textOf(layer.name);
  const hasParallax = numberOf(layer.parallaxx ?? 1) !== 1 || numberOf(layer.parallaxy ?? 1) !== 1;
  const place: Place = {
    ...outer,
    names: [...outer.names, name],
    left: outer.left + numberOf(layer.offsetx ?? 0),
    top: outer.top + numberOf(layer.offsety ?? 0),
    notes: hasParallax ? [...outer.notes, `did not apply the parallax of ${quote(name)}`] : outer.notes,
  };
  const objects = listOf(layer.objects);
  const isShape = (object: Json): boolean => (object.polygon ?? object.polyline) !== undefined;
  const markers = objects.filter((object) => !isShape(object) && !object.text);
  const template = objects.find((object) => object.template)?.template;
  if (template) note(`did not open the template ${quote(textOf(template))}, so its shape and size are left out`);
  return [
    ...objects.filter(isShape).map((object) => readShape(object, place)),
    readMarkers(markers, place),
    ...listOf(layer.layers).flatMap((inner) => readLayer(inner, place, note)),
  ];
}

/** Every polyline and polygon, and each layer's other objects as markers, in pixels as Tiled shows them. */
export function readTiledLines(map: Json, note: Note): Line[] {
  const place: Place = { names: [], left: 0, top: 0, project: (x, y) => [x, y], isIsometric: false, notes: [] };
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
