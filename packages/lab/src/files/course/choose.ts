import { faultIn, type Note, quote, type Source } from '../source.js';
import type { Line } from './line.js';

const COURSE_NAME = /^(way ?points?|course|track|circuit|route|(cent(re|er)|rac(e|ing)|ideal)[-_ ]?line)$/i;
const MOST_LISTED = 8;

export const isCourseName = (name: string): boolean => COURSE_NAME.test(name.trim());

type Test = (line: Line) => boolean;

/** Lines of two points are gates and finish lines. */
const winds: Test = ({ points }) => points.length > 2;
const isNamed: Test = ({ names }) => names.some(isCourseName);
const isPlain: Test = ({ kind }) => kind === undefined;
const isNoBox: Test = ({ kind }) => kind !== 'box';

/** The course is among the lines that pass the first of these sets of tests that any line passes. */
const PREFERENCES: Test[][] = [
  [winds, isNamed, isPlain],
  [winds, isNamed, isNoBox],
  [winds, isPlain],
  [winds, isNoBox],
  [isNamed, winds],
  [isPlain],
  [isNoBox],
  [],
];

/** A drawing often holds the same path twice, as an outline and a fill. The first stands for both, unless it is open. */
function distinct(lines: readonly Line[]): Line[] {
  if (lines.length === 1) return [...lines];
  const byPoints = new Map<string, Line>();
  for (const line of lines) {
    const key = JSON.stringify(line.points);
    const first = byPoints.get(key);
    if (!first || (line.closed && !first.closed)) byPoints.set(key, line);
  }
  return [...byPoints.values()];
}

/** Picks the course from among a file's lines. `layer` is a layer's or a line's name, or `#n` for the file's nth line. */
export function chooseLine(source: Source, all: readonly Line[], layer: string | undefined, note: Note): Line {
  // Plain lines are numbered first, so that their numbers do not depend on the markers, copies and boxes among them.
  const lines = all.filter(({ points }) => points.length >= 2).sort((a, b) => Number(isPlain(b)) - Number(isPlain(a)));
  if (lines.length === 0) throw faultIn(source, 'holds no line of two or more points');
  const label = (line: Line): string => {
    const name = line.names.filter(Boolean).map(quote).join('/');
    return `#${lines.indexOf(line) + 1} ${name && `${name} `}(${line.points.length} points)`;
  };
  const list = (some: readonly Line[]): string => {
    const longest = some.toSorted((a, b) => b.points.length - a.points.length).slice(0, MOST_LISTED);
    return longest.map(label).join(', ') + (some.length > MOST_LISTED ? ', …' : '');
  };

  const wanted = layer?.trim().toLowerCase();
  const isWanted = ({ names }: Line, i: number): boolean =>
    wanted === undefined || wanted === `#${i + 1}` || names.some((name) => name.trim().toLowerCase() === wanted);
  const matching = lines.filter(isWanted);
  if (matching.length === 0) {
    throw faultIn(source, `has no line in a layer ${quote(layer ?? '')}. It has ${list(lines)}`);
  }
  const [shown, hidden] = [matching.filter((line) => !line.isHidden), matching.filter((line) => line.isHidden)];
  const candidates = shown.length > 0 ? shown : hidden;
  const choices = distinct(candidates);

  const passing = PREFERENCES.map((tests) => candidates.filter((line) => tests.every((test) => test(line))));
  const [guess, rival] = distinct(passing.find((some) => some.length > 0) ?? []);
  if (rival) {
    const remedy = "Pick one with --layer NAME or --layer '#N'";
    throw faultIn(source, `holds ${choices.length} lines. ${remedy}: ${list(choices)}`);
  }
  if (choices.length > 1) note(`took ${label(guess)} of ${choices.length} lines. --layer picks another`);
  if (shown.length === 0) note(`took ${label(guess)}, though it is hidden`);
  else if (hidden.length > 0) note(`passed over what is hidden: ${list(hidden)}`);
  return guess;
}
