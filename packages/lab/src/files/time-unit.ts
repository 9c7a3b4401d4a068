import { faultIn, quote, type ReadOptions, type Source } from './source.js';

interface Clues {
  /** The unit in the header. */
  stated: string | undefined;
  /** The usual difference between one time and the next, as written. */
  step: number;
  /** How many ms one unit takes, judged by the velocities beside the positions. */
  measured?: number;
  line: number;
}

/** Steps under the first are seconds, and over the second ms. Between them lie both 1 Hz in s and 1 kHz in ms. */
const AMBIGUOUS_STEPS = [0.9, 3];
const LONGEST_STEP_MS = 5000;
/** A spreadsheet counts dates and times in days. As seconds, steps under this would be over 20,000 rows a second. */
const [LONGEST_STEP_DAYS, DAY_MS] = [5e-5, 86_400_000];

/** How many ms one unit of a time column lasts. A header's own unit comes first, so one flag can serve mixed files. */
export function msPerUnit(
  source: Source,
  { stated, step, measured, line }: Clues,
  { timeUnit, onNote }: ReadOptions,
): number {
  if (/^(ms|msecs?|millis|milliseconds?)$/.test(stated ?? '')) return 1;
  if (/^(s|secs?|seconds?)$/.test(stated ?? '')) return 1000;
  if (timeUnit) return timeUnit === 's' ? 1000 : 1;
  const remedy = 'Pass --time-unit s or --time-unit ms';
  if (stated) throw faultIn(source, `times are in ${quote(stated)}, not s or ms. Convert them. ${remedy}`, line);
  const agreed = [1, 1000].find((ms) => measured !== undefined && measured > ms / 2 && measured < ms * 2);
  if (agreed) return agreed;
  if (step > 0 && step < LONGEST_STEP_DAYS) {
    onNote?.(`${source.name}: took the times for days, as a spreadsheet counts them. For seconds, pass --time-unit s`);
    return DAY_MS;
  }
  if (step < AMBIGUOUS_STEPS[0]) return 1000;
  if (step > AMBIGUOUS_STEPS[1] && step <= LONGEST_STEP_MS) return 1;
  throw faultIn(source, `times rise by ${Number(step.toPrecision(4))}, which could be s or ms. ${remedy}`, line);
}
