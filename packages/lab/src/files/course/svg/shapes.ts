import type { Element } from '@xmldom/xmldom';

/** The length that the first of these attributes to be set gives, in user units. 0 if none is. */
export type LengthOf = (...names: string[]) => number;

function roundedBox(x: number, y: number, width: number, height: number, rx: number, ry: number): string {
  const corner = (dx: number, dy: number): string => (rx > 0 ? `a${rx} ${ry} 0 0 1 ${dx} ${dy}` : '');
  const [across, down] = [width - 2 * rx, height - 2 * ry];
  const half = (way: number): string =>
    `h${way * across}${corner(way * rx, way * ry)}v${way * down}${corner(-way * rx, way * ry)}`;
  return `M${x + rx} ${y}${half(1)}${half(-1)}z`;
}

/** A shape as path data, or undefined for any other element. A box is a rectangle with square corners. */
export function pathOf(element: Element, size: LengthOf): { data: string; isBox?: boolean } | undefined {
  const points = element.getAttribute('points')?.trim();
  switch (element.localName) {
    case 'path':
      return { data: element.getAttribute('d') ?? '' };
    case 'polyline':
    case 'polygon':
      return { data: points ? `M${points}${element.localName === 'polygon' ? 'z' : ''}` : '' };
    case 'line':
      return { data: `M${size('x1')} ${size('y1')} ${size('x2')} ${size('y2')}` };
    case 'circle':
    case 'ellipse': {
      const radius = (...names: string[]): number =>
        element.localName === 'circle' ? size('r', ...names) : size(...names, 'r');
      const [rx, ry] = [radius('rx', 'ry'), radius('ry', 'rx')];
      return { data: roundedBox(size('cx') - rx, size('cy') - ry, 2 * rx, 2 * ry, rx, ry) };
    }
    case 'rect': {
      const [width, height] = [size('width'), size('height')];
      const [rx, ry] = [Math.min(size('rx', 'ry'), width / 2), Math.min(size('ry', 'rx'), height / 2)];
      if (!(width > 0 && height > 0)) return { data: '' };
      const isBox = !(rx > 0 && ry > 0);
      return { data: roundedBox(size('x'), size('y'), width, height, isBox ? 0 : rx, isBox ? 0 : ry), isBox };
    }
    default:
      return undefined;
  }
}
