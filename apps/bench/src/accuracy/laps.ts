import { measure, replayMatch } from '@ghostline/lab';
import { type Drive, type DriveSet, endOf, laterLapsFrom } from '../drives.js';
import { onSimulatedClock } from '../peers/colyseus.js';
import { type Setup, WITH_COURSE, WITHOUT_COURSE } from './libraries.js';
import { LAPS, sendingAt, spreadAt } from './protocol.js';
import { type Scores, scoreOnce, type Table, tabulate } from './table.js';

const MOST_LAPS = 3;
/** The first lap is scored from when every library has heard enough, until its start line is near again. */
const [FIRST_LAP_FROM_MS, FIRST_LAP_SHARE] = [5000, 0.9];
/** For stray, the true path reaches this many ms past the latency, so that interpolation's lag is not counted. */
const PATH_MARGIN_MS = 750;

type Span = 'later laps' | 'first lap';

function spansOf(drive: Drive): Map<Span, { from: number; to: number }> {
  const lap = endOf(drive) / drive.laps;
  const later = laterLapsFrom(drive);
  const spans = new Map<Span, { from: number; to: number }>();
  if (later !== undefined) spans.set('later laps', { from: later, to: Math.min(endOf(drive), MOST_LAPS * lap) });
  return spans.set('first lap', { from: FIRST_LAP_FROM_MS, to: FIRST_LAP_SHARE * lap });
}

/** The samples up to the end of the last span that is scored. */
export function scoredSamples(drive: Drive): Drive['samples'] {
  const end = Math.max(...[...spansOf(drive).values()].map(({ to }) => to));
  return drive.samples.filter(({ time }) => time <= end);
}

/** One drive of each track, with a course if any has one. The nth track gives its nth, so that drivers vary. */
export function chooseDrives(drives: readonly Drive[]): Drive[] {
  return [...new Set(drives.map(({ track }) => track))].map((track, n) => {
    const all = drives.filter((drive) => drive.track === track);
    const best = all.some(({ course }) => course) ? all.filter(({ course }) => course) : all;
    return best[n % best.length];
  });
}

export function scoreDrive(drive: Drive, setup: Setup, latency: number): Map<Span, Scores> {
  const { name, course } = drive;
  // Two intervals ride out one lost snapshot.
  const subject = setup.create({ buffer: 2 * LAPS.interval + spreadAt(latency), course });
  const match = { name, runs: [{ name, samples: scoredSamples(drive) }] };
  const played = onSimulatedClock(() => replayMatch(match, subject, sendingAt(latency, LAPS)));
  const pathWindow = latency + spreadAt(latency) + PATH_MARGIN_MS;
  return new Map([...spansOf(drive)].map(([span, range]) => [span, measure(played, { ...range, pathWindow })]));
}

/** The tables of one dataset: later laps and the first lap, without a course and with one, where it has such drives. */
export function compareLaps({ name, drives }: DriveSet): Table[] {
  const chosen = chooseDrives(drives).map((drive) => ({
    drive,
    score: scoreOnce((setup, latency) => scoreDrive(drive, setup, latency)),
  }));

  function tableOf(span: Span, hasCourse: boolean): Table[] {
    const fitting = chosen.filter(({ drive }) => spansOf(drive).has(span) && (!hasCourse || drive.course));
    if (fitting.length === 0) return [];
    const title = `${name} (${fitting.length}), ${span}, ${hasCourse ? 'with a course' : 'no course'}`;
    const scoreAll = (setup: Setup, latency: number): Scores[] =>
      fitting.map(({ score }) => score(setup, latency).get(span) as Scores);
    return [tabulate(title, LAPS.latencies, hasCourse ? WITH_COURSE : WITHOUT_COURSE, scoreAll)];
  }

  return (['later laps', 'first lap'] as const).flatMap((span) => [...tableOf(span, false), ...tableOf(span, true)]);
}
