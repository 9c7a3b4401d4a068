export type DecimalMark = 'point' | 'comma';

const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = {
  point: /^[-+]?[1-9]\d{0,2}([,\s'’]\d{3})+(\.\d*)?$/,
  comma: /^[-+]?[1-9]\d{0,2}([.\s'’]\d{3})+(,\d*)?$/,
};
/** Core takes no larger number. */
const LARGEST = 1e30;

/** The number in a trimmed cell, or NaN. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  const plain = mark === 'point' && PLAIN.test(cell) ? Number(cell) : Number.NaN;
  if (Math.abs(plain) <= LARGEST) return plain;
  let text = cell.replace('−', '-');
  if (GROUPED[mark].test(text)) text = text.replace(mark === 'point' ? /[,\s'’]/g : /[.\s'’]/g, '');
  if (mark === 'comma') text = text.includes('.') ? '' : text.replace(',', '.');
  return PLAIN.test(text) && Math.abs(Number(text)) <= LARGEST ? Number(text) : Number.NaN;
}

export const isNumeric = (cell: string): boolean =>
  !Number.isNaN(parseNumber(cell, 'point')) || !Number.isNaN(parseNumber(cell, 'comma'));

/** The mark that a cell proves; `'either'` for one like 1,234; undefined if it has none, or is no number. */
export function markOf(cell: string): DecimalMark | 'either' | undefined {
  const [point, comma] = [parseNumber(cell, 'point'), parseNumber(cell, 'comma')];
  if (Object.is(point, comma)) return undefined;
  if (Number.isNaN(point)) return 'comma';
  return Number.isNaN(comma) ? 'point' : 'either';
}
