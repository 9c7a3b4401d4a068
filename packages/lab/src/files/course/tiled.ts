import type { Element } from '@xmldom/xmldom';
import { childrenOf, type Json, type Line, listOf, textOf } from './line.js';

/** NaN for all but a number or its text, so that a damaged coordinate is refused and not taken for 0. */
const numberOf = (value: unknown): number => Number(textOf(value).trim() || Number.NaN);
const pointsOf = (list: unknown): Json[] => (Array.isArray(list) ? list.map((point) => point ?? {}) : []);

/** A TMX element in the shape of Tiled's JSON, so that one reader serves both. */
export function tmxToJson(element: Element): Json {
  const node: Json = Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value]));
  const children = (...tags: string[]): Element[] =>
    childrenOf(element).filter(({ tagName }) => tags.includes(tagName));
  node.layers = children('group', 'objectgroup').map(tmxToJson);
  node.objects = children('object').map(tmxToJson);
  for (const shape of children('polyline', 'polygon')) {
    const pairs = (shape.getAttribute('points') ?? '').match(/\S+/g) ?? [];
    node[shape.tagName] = pairs.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
  }
  return node;
}

/** Every polyline and polygon, in map pixels. Tiled keeps their points relative to the object, before its rotation. */
export function readTiledLines(layer: Json, outerNames: string[] = [], outerX = 0, outerY = 0): Line[] {
  const names = [...outerNames, textOf(layer.name)];
  const [left, top] = [outerX + numberOf(layer.offsetx ?? 0), outerY + numberOf(layer.offsety ?? 0)];
  const own = listOf(layer.objects).map((object): Line => {
    const angle = (numberOf(object.rotation ?? 0) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const points = pointsOf(object.polygon ?? object.polyline).map(({ x, y }) => ({
      x: left + numberOf(object.x ?? 0) + numberOf(x) * cos - numberOf(y) * sin,
      y: top + numberOf(object.y ?? 0) + numberOf(x) * sin + numberOf(y) * cos,
      z: 0,
    }));
    return { names: [...names, textOf(object.name)], points, closed: object.polygon ? true : undefined };
  });
  return [...own, ...listOf(layer.layers).flatMap((inner) => readTiledLines(inner, names, left, top))];
}
