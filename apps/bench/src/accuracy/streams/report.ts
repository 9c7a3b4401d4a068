import { toTable } from '../../page.js';
import { figure } from '../../papers/pooling.js';
import type { ClipSet } from './clips.js';
import { compareInterpolation, type InterpolationRow, type RivalScores, type Scores } from './interpolation.js';
import { RIVALS } from './interpolators.js';
import type { NamedLink } from './links.js';
import type { StreamScores } from './scores.js';
import { compareUntimed } from './untimed.js';

const titleOf = ({ name, clips, interval }: ClipSet): string => `${name} (${clips.length}) at ${1000 / interval} Hz`;

export function describeRival({ lag, judder, stray, buffer, settings }: RivalScores, ours: Scores): string {
  if (judder > ours.judder) return `never: ${figure(judder)} at best`;
  const ms = lag.toFixed(0);
  return `${lag < ours.lag ? `**${ms}**` : ms} / ${stray.toFixed(1)} (${buffer.toFixed(0)} ms${settings})`;
}

function countWins(rows: readonly InterpolationRow[]): string {
  const counts = RIVALS.map(({ name }, i) => {
    const matched = rows.filter(({ ours, rivals }) => rivals[i].judder <= ours.judder);
    const won = matched.filter(({ ours, rivals }) => rivals[i].lag < ours.lag).length;
    return `${name} has less lag in ${won}, has more in ${matched.length - won}, and is never as smooth in ${rows.length - matched.length}`;
  });
  return `Of ${rows.length} cases, ${counts.join('; ')}.`;
}

/** A table for each set of clips, with timestamps and without, and a count of who won. */
export function interpolationTables(sets: readonly ClipSet[], links: readonly NamedLink[]): string[] {
  const tables = [true, false].flatMap((isTimed) =>
    sets.map((set) => ({
      title: `${titleOf(set)}, ${isTimed ? 'with' : 'no'} timestamps`,
      rows: links.map((link) => compareInterpolation(set, link, isTimed)),
    })),
  );
  const blocks = tables.map(({ title, rows }) =>
    toTable([
      [title, 'Judder', 'Ghostline', ...RIVALS.map(({ name }) => name)],
      ...rows.map(({ link, ours, rivals }) => [
        link,
        figure(ours.judder),
        `${ours.lag.toFixed(0)} / ${ours.stray.toFixed(1)}`,
        ...rivals.map((trial) => describeRival(trial, ours)),
      ]),
    ]),
  );
  const key =
    'Lag / stray, in ms of travel, with no more judder than Ghostline has. In brackets are the best settings.';
  return [key, ...blocks, countWins(tables.flatMap(({ rows }) => rows))];
}

export function untimedTable(set: ClipSet, links: readonly NamedLink[]): string {
  const cell = ({ lag, worstLag, backward }: StreamScores): string =>
    `${figure(lag)} / ${figure(worstLag)} / ${(100 * backward).toFixed(1)}%`;
  const rows = links.map((link) => compareUntimed(set, link));
  return toTable([
    [
      `${titleOf(set)}: mean / worst / backward`,
      'Ghostline, no time',
      'Straight line',
      'Ghostline, with time',
      'Clips lost to the line',
    ],
    ...rows.map(({ link, untimed, line, timed, lost }) => [link, ...[untimed, line, timed].map(cell), lost.join(', ')]),
  ]);
}
