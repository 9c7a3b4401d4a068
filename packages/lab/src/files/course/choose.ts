import { faultIn, quote, type Source } from '../source.js';
import type { Line } from './line.js';

const COURSE_NAME = /^(way ?points?|course|track|circuit|route|(cent(re|er)|rac(e|ing)|ideal)[-_ ]?line)$/i;
const MOST_LISTED = 8;

/** Picks the course from among a file's lines. `layer` is a layer's or a line's name, or `#n` for the file's nth line. */
export function chooseLine(
  source: Source,
  all: readonly Line[],
  layer: string | undefined,
  note: (text: string) => void,
): Line {
  // A drawing often holds the same path twice, as an outline and a fill.
  const distinct = (lines: Line[]): Line[] => [
    ...new Map(lines.map((line) => [JSON.stringify(line.points), line])).values(),
  ];
  const lines = all.filter(({ points }) => points.length >= 2);
  if (lines.length === 0) throw faultIn(source, 'holds no line of two or more points');
  const label = (line: Line): string =>
    `#${lines.indexOf(line) + 1} ${line.names.filter(Boolean).map(quote).join('/')} (${line.points.length} points)`.replace(
      '  ',
      ' ',
    );
  const list = (some: Line[]): string => {
    const longest = some.toSorted((a, b) => b.points.length - a.points.length).slice(0, MOST_LISTED);
    return longest.map(label).join(', ') + (some.length > MOST_LISTED ? ', …' : '');
  };

  const wanted = layer?.trim().toLowerCase();
  const isWanted = ({ names }: Line, i: number): boolean =>
    wanted === undefined || wanted === `#${i + 1}` || names.some((name) => name.trim().toLowerCase() === wanted);
  const choices = distinct(lines.filter(isWanted));
  if (choices.length === 0)
    throw faultIn(source, `has no line in a layer ${quote(layer ?? '')}. It has ${list(lines)}`);
  if (choices.length === 1) return choices[0];

  // Lines of two points are gates and finish lines.
  const winding = choices.filter(({ points }) => points.length > 2);
  const named = winding.filter(({ names }) => names.some((name) => COURSE_NAME.test(name.trim())));
  const [guess] = [named, winding].find((some) => some.length === 1) ?? [];
  if (!guess)
    throw faultIn(
      source,
      `holds ${choices.length} lines. Pick one with --layer NAME or --layer '#N': ${list(choices)}`,
    );
  note(`took ${label(guess)} of ${choices.length} lines. --layer picks another`);
  return guess;
}
