import { hasPlane, POSITION_NAMES } from '../columns.js';
import type { Layout } from '../header.js';
import { faultIn, type ReadOptions, type Source } from '../source.js';
import { readTable } from '../table.js';
import type { Line, Point } from './line.js';

const side = (name: string): string[] => [`wtr${name}`, `width${name}`, `${name}width`, `w${name}`, name];
const NAMES = { ...POSITION_NAMES, width: ['width', 'trackwidth', 'w'], left: side('left'), right: side('right') };
type Field = keyof typeof NAMES;

const LAYOUT: Layout<Field> = { names: NAMES, suffices: hasPlane, example: 'x,y,z,width', unnamed: ['x', 'y'] };

export function readCsvLines(source: Source, options: ReadOptions): Line[] {
  const table = readTable(source, LAYOUT, options);
  const sides: Field[] = table.has('left') && table.has('right') ? ['left', 'right'] : [];
  const widths: Field[] = table.has('width') ? ['width'] : sides;
  if (widths.length === 0 && (table.has('left') || table.has('right'))) {
    options.onNote?.(`${source.name}: left out the widths, as only one side has any`);
  }
  const points: Point[] = [];
  table.forEach((cells) => {
    const read = (field: Field): number => (table.has(field) ? cells.number(field) : 0);
    const point: Point = { x: read('x'), y: read('y'), z: read('z') };
    for (const field of widths) point.width = (point.width ?? 0) + read(field);
    if ((point.width ?? 1) <= 0) throw faultIn(source, `the width is ${point.width}, not above 0`, cells.line);
    points.push(point);
  });
  return [{ names: [], points }];
}
