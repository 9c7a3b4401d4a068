import type { Element } from '@xmldom/xmldom';
import svgpath from 'svgpath';
import { faultIn, type Source } from '../source.js';
import { childrenOf, type Line, type Point } from './line.js';

/** These hold shapes that are not drawn where they stand. */
const UNDRAWN = new Set(['defs', 'clipPath', 'mask', 'marker', 'pattern', 'symbol', 'metadata']);
/** A curve gets a point for each of these radians that it turns, which keeps its length to about 0.02%. */
const TURN_PER_POINT = 0.05;

function roundedBox(x: number, y: number, width: number, height: number, rx: number, ry: number): string {
  const corner = (dx: number, dy: number): string => `a${rx} ${ry} 0 0 1 ${dx} ${dy}`;
  const [across, down] = [width - 2 * rx, height - 2 * ry];
  const half = (way: number): string =>
    `h${way * across}${corner(way * rx, way * ry)}v${way * down}${corner(-way * rx, way * ry)}`;
  return `M${x + rx} ${y}${half(1)}${half(-1)}z`;
}

/** A shape as path data, or undefined for any other element. */
function pathOf(element: Element): string | undefined {
  const text = (name: string): string => element.getAttribute(name) ?? '';
  const size = (...names: string[]): number => Number.parseFloat(names.map(text).find(Boolean) ?? '0');
  switch (element.localName) {
    case 'path':
      return text('d');
    case 'polyline':
    case 'polygon':
      return text('points').trim() && `M${text('points')}${element.localName === 'polygon' ? 'z' : ''}`;
    case 'line':
      return `M${size('x1')} ${size('y1')} ${size('x2')} ${size('y2')}`;
    case 'circle':
    case 'ellipse': {
      const [rx, ry] = [size('r', 'rx', 'ry'), size('r', 'ry', 'rx')];
      return roundedBox(size('cx') - rx, size('cy') - ry, 2 * rx, 2 * ry, rx, ry);
    }
    case 'rect': {
      const [width, height] = [size('width'), size('height')];
      const [rx, ry] = [Math.min(size('rx', 'ry'), width / 2), Math.min(size('ry', 'rx'), height / 2)];
      // One with square corners is a background or a building far more often than a course.
      return rx > 0 ? roundedBox(size('x'), size('y'), width, height, rx, ry) : undefined;
    }
    default:
      return undefined;
  }
}

/** The points of a Bézier curve of any degree, without its first. */
function flatten(controls: readonly Point[]): Point[] {
  const legs = controls.slice(1).map(({ x, y }, i) => [x - controls[i].x, y - controls[i].y]);
  const bearings = legs.filter(([x, y]) => x !== 0 || y !== 0).map(([x, y]) => Math.atan2(y, x));
  const turn = bearings.slice(1).reduce((total, bearing, i) => total + Math.acos(Math.cos(bearing - bearings[i])), 0);
  const count = Math.max(1, Math.ceil(turn / TURN_PER_POINT) || 1);
  const at = (points: readonly Point[], u: number): Point => {
    if (points.length === 1) return points[0];
    const mix = (axis: 'x' | 'y', i: number): number => points[i][axis] * (1 - u) + points[i + 1][axis] * u;
    return at(
      points.slice(1).map((_, i) => ({ x: mix('x', i), y: mix('y', i), z: 0 })),
      u,
    );
  };
  return Array.from({ length: count }, (_, i) => at(controls, (i + 1) / count));
}

function linesOf(path: ReturnType<typeof svgpath>, names: string[]): Line[] {
  const lines: Line[] = [];
  path.iterate(([command, ...values], _, x, y) => {
    if (command === 'Z' || command === 'z') {
      lines[lines.length - 1].closed = true;
      return;
    }
    const numbers = values as number[];
    if (command === 'H') numbers.push(y);
    if (command === 'V') numbers.unshift(x);
    const given = numbers.flatMap((value, i) => (i % 2 ? [] : { x: value, y: numbers[i + 1], z: 0 }));
    if (command === 'M') lines.push({ names, points: given });
    else {
      if (lines[lines.length - 1].closed) lines.push({ names, points: [{ x, y, z: 0 }] });
      lines[lines.length - 1].points.push(...flatten([{ x, y, z: 0 }, ...given]));
    }
  });
  return lines;
}

/** Every drawn shape, in the drawing's own units, with its own and its groups' transforms applied. */
export function readSvgLines(source: Source, root: Element): Line[] {
  function visit(element: Element, outerNames: string[], outerTransform: string): Line[] {
    if (UNDRAWN.has(element.localName ?? '')) return [];
    const names = [...outerNames, element.getAttribute('id') ?? '', element.getAttribute('inkscape:label') ?? ''];
    const transform = `${outerTransform} ${element.getAttribute('transform') ?? ''}`;
    const data = pathOf(element);
    if (data === undefined) return childrenOf(element).flatMap((child) => visit(child, names, transform));
    const path = svgpath(data);
    if (path.err) throw faultIn(source, `has faulty path data: ${path.err}`, element.lineNumber);
    return linesOf(path.abs().unshort().unarc().transform(transform), names);
  }
  return childrenOf(root).flatMap((child) => visit(child, [], ''));
}
