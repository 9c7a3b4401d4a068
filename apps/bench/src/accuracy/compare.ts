import { measure, replay, type Subject } from '@ghostline/lab';
import { type Drive, type DriveSet, endOf, laterLapsFrom } from '../drives.js';
import { pool, type Scores } from '../papers/pooling.js';
import { onSimulatedClock } from '../peers/colyseus.js';
import { type Contender, WITH_COURSE, WITHOUT_COURSE } from './contenders.js';

/** One way, in ms. */
export const LATENCIES = [50, 250, 1000, 2500];
const INTERVAL_MS = 100;
/** A message takes up to this share longer than the latency. */
const JITTER_SHARE = 0.2;
const LOSS = 0.02;
const MOST_LAPS = 3;
/** The first lap is scored from when every contender has heard enough, until its start line is near again. */
const [FIRST_LAP_FROM_MS, FIRST_LAP_SHARE] = [5000, 0.9];

type Span = 'later laps' | 'first lap';

export interface Table {
  title: string;
  /** Ghostline's is first. Each has a score for each of `LATENCIES`. */
  rows: { name: string; scores: Scores[] }[];
}

function spansOf(drive: Drive): Map<Span, { from: number; to: number }> {
  const lap = endOf(drive) / drive.laps;
  const later = laterLapsFrom(drive);
  const spans = new Map<Span, { from: number; to: number }>();
  if (later !== undefined) spans.set('later laps', { from: later, to: Math.min(endOf(drive), MOST_LAPS * lap) });
  return spans.set('first lap', { from: FIRST_LAP_FROM_MS, to: FIRST_LAP_SHARE * lap });
}

/** One drive of each track, with a course if any has one. The nth track gives its nth, so that drivers vary. */
export function chooseDrives(drives: readonly Drive[]): Drive[] {
  return [...new Set(drives.map(({ track }) => track))].map((track, n) => {
    const all = drives.filter((drive) => drive.track === track);
    const best = all.some(({ course }) => course) ? all.filter(({ course }) => course) : all;
    return best[n % best.length];
  });
}

export function scoreDrive(drive: Drive, contender: Contender, latency: number): Map<Span, Scores> {
  const spans = [...spansOf(drive)];
  const end = Math.max(...spans.map(([, { to }]) => to));
  const run = { name: drive.name, samples: drive.samples.filter(({ time }) => time <= end) };
  const spread = JITTER_SHARE * latency;
  const link = { latency: latency + spread / 2, jitter: spread / 2, loss: LOSS };
  const subject = contender.create({ delay: 2 * INTERVAL_MS + spread, course: drive.course }) as Subject;
  const played = onSimulatedClock(() => replay(run, subject, { link, interval: INTERVAL_MS }));
  return new Map(spans.map(([span, range]) => [span, measure(played, range)]));
}

/** The tables of one set: later laps and the first lap, without a course and with one, where it has such drives. */
export function compare({ name, drives: all }: DriveSet): Table[] {
  const chosen = chooseDrives(all);
  const made = new Map<Contender, Map<Drive, Map<Span, Scores>[]>>();

  function scoresOf(contender: Contender, drive: Drive): Map<Span, Scores>[] {
    const byDrive = made.get(contender) ?? new Map<Drive, Map<Span, Scores>[]>();
    const scores = byDrive.get(drive) ?? LATENCIES.map((latency) => scoreDrive(drive, contender, latency));
    made.set(contender, byDrive.set(drive, scores));
    return scores;
  }

  function tabulate(span: Span, hasCourse: boolean): Table[] {
    const drives = chosen.filter((drive) => spansOf(drive).has(span) && (!hasCourse || drive.course));
    if (drives.length === 0) return [];
    const rows = (hasCourse ? WITH_COURSE : WITHOUT_COURSE).map((contender) => ({
      name: contender.name,
      scores: LATENCIES.map((_, i) => pool(drives.map((drive) => scoresOf(contender, drive)[i].get(span) as Scores))),
    }));
    return [{ title: `${name} (${drives.length}), ${span}, ${hasCourse ? 'with a course' : 'no course'}`, rows }];
  }

  return (['later laps', 'first lap'] as const).flatMap((span) => [...tabulate(span, false), ...tabulate(span, true)]);
}
