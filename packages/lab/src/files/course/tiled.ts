import type { Element } from '@xmldom/xmldom';
import { childrenOf, type Json, type Line, listOf, textOf } from './line.js';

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
  const [left, top] = [outerX + Number(layer.offsetx ?? 0), outerY + Number(layer.offsety ?? 0)];
  const own = listOf(layer.objects).map((object): Line => {
    const angle = (Number(object.rotation ?? 0) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const points = listOf(object.polygon ?? object.polyline).map(({ x, y }) => ({
      x: left + Number(object.x ?? 0) + Number(x) * cos - Number(y) * sin,
      y: top + Number(object.y ?? 0) + Number(x) * sin + Number(y) * cos,
      z: 0,
    }));
    return { names: [...names, textOf(object.name)], points, closed: object.polygon ? true : undefined };
  });
  return [...own, ...listOf(layer.layers).flatMap((inner) => readTiledLines(inner, names, left, top))];
}
