import { isNumeric } from './numbers.js';
import { forEachRow, isValue, type Row, widthOf } from './rows.js';
import { faultIn, InputError, noDataIn, quote, type Source } from './source.js';

/** The columns that a kind of file can have. */
export interface Layout<Field extends string> {
  /** What each is called, in lower case and without its unit, spaces or punctuation. The likeliest name comes first. */
  names: Record<Field, readonly string[]>;
  /** Whether a header with these columns is enough. */
  suffices(has: (field: Field) => boolean): boolean;
  /** A value for `--columns`, to show in messages. */
  example: string;
  /** The columns of a file with no header, where their number leaves no doubt. */
  unnamed?: readonly Field[];
  /** Columns that hold text. */
  texts?: readonly Field[];
}

type Columns<Field> = Map<Field, { index: number; unit: string | undefined }>;

interface Header<Field> {
  columns: Columns<Field>;
  cells: string[];
  /** The data starts after this line. */
  line: number;
}

const UNIT =
  /^(s|secs?|seconds?|ms|msecs?|millis|milliseconds?|m|met(er|re)s?|px|pixels|mps|rad|radians|deg|degrees|°)$/;
const MOST_TITLE_ROWS = 1000;

/** Splits `Pos X [m]`, `pos_x_m` or `timeMs` into a name and a unit. */
function readHeading(heading: string): { whole: string; name: string; unit: string | undefined } {
  const [, outside, bracketed] = /^([^([]*)(?:[([]([^)\]]*))?/.exec(heading.slice(0, 200)) ?? [];
  const spaced = outside.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words = spaced.split(/[^\p{L}\d]+/u).filter(Boolean);
  const whole = words.join('');
  const suffix = words.length > 1 && UNIT.test(words[words.length - 1]) ? words.pop() : undefined;
  return { whole, name: words.join(''), unit: bracketed?.trim().toLowerCase() ?? suffix };
}

function matchColumns<Field extends string>(
  cells: readonly string[],
  { names }: Layout<Field>,
): { columns: Columns<Field>; repeated: string | undefined } {
  const headings = cells.map(readHeading);
  const columns: Columns<Field> = new Map();
  let repeated: string | undefined;
  for (const field of Object.keys(names) as Field[]) {
    for (const wanted of names[field]) {
      const found = headings.filter(({ whole, name }) => name === wanted || whole === wanted);
      if (found.length === 0) continue;
      if (found.length > 1) repeated = wanted;
      columns.set(field, { index: headings.indexOf(found[0]), unit: found[0].unit });
      break;
    }
  }
  return { columns, repeated };
}

const isUnitOrNone = (cell: string): boolean => cell === '-' || UNIT.test(cell);
const isData = ({ cells, isComment }: Row): boolean => !isComment && cells.filter(isNumeric).length >= 2;

function givenColumns<Field extends string>(given: readonly string[], layout: Layout<Field>): Columns<Field> {
  const { columns } = matchColumns(given, layout);
  const used = [...columns.values()].map(({ index }) => index);
  const stray = given.find((name, index) => !used.includes(index) && !/^-?$/.test(name.trim()));
  if (stray === undefined && layout.suffices((field) => columns.has(field))) return columns;
  const cause = stray === undefined ? 'lacks a needed column' : `has an unknown or repeated name, ${quote(stray)}`;
  throw new InputError(`--columns ${cause}. It takes names like ${layout.example}, and - for a column to skip`);
}

export function findHeader<Field extends string>(
  source: Source,
  separator: string,
  layout: Layout<Field>,
  given?: readonly string[],
): Header<Field> {
  const rows: Row[] = [];
  forEachRow(source, separator, (row) => rows.push(row) >= MOST_TITLE_ROWS);
  const remedy = `Name the columns in order with --columns, such as --columns ${layout.example}`;
  // A title may hold a date and a number, so a time counts only where there is no other data.
  const first = rows.find(isData) ?? rows.find((row) => !row.isComment && row.cells.filter(isValue).length >= 2);
  const candidates = given ? [] : rows.filter((row) => !isData(row));
  for (const row of candidates) {
    const { columns, repeated } = matchColumns(row.cells, layout);
    if (!layout.suffices((field) => columns.has(field))) continue;
    if (repeated) throw faultIn(source, `two columns are called ${quote(repeated)}. ${remedy}`, row.line);
    // A row of units may follow the names.
    const below = rows[rows.indexOf(row) + 1];
    const units = below?.cells.map((cell) => cell.toLowerCase().replace(/[()[\]]/g, ''));
    const hasUnits = below && !below.isComment && !below.cells.some(isNumeric) && units.some(isUnitOrNone);
    if (hasUnits)
      for (const column of columns.values()) column.unit ??= units[column.index]?.replace(/^-$/, '') || undefined;
    return { columns, cells: row.cells, line: hasUnits ? below.line : row.line };
  }
  if (!first) throw noDataIn(source, `holds no rows of numbers. Expected a CSV with columns like ${layout.example}`);
  const above = rows[rows.indexOf(first) - 1];
  const width = widthOf(first.cells);
  const hasOtherNames = above !== undefined && widthOf(above.cells) === width;
  const names = given ?? (width === layout.unnamed?.length && !hasOtherNames ? layout.unnamed : undefined);
  if (names) return { columns: givenColumns(names, layout), cells: first.cells.map(() => '-'), line: first.line - 1 };
  if (!hasOtherNames) throw noDataIn(source, `no header says what the ${width} columns hold. ${remedy}`, first.line);
  if (above.cells.some((cell) => /^lat(itude)?$/.test(readHeading(cell).name))) {
    throw faultIn(
      source,
      'holds latitude and longitude. Convert them to lengths, such as metres, as x and y',
      above.line,
    );
  }
  throw noDataIn(source, `the header ${quote(above.cells.join(','))} lacks a needed column. ${remedy}`, above.line);
}
