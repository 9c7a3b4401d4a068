import {
  buildStrategies,
  type Convergence,
  createSender,
  errorThreshold,
  hybridStrategy,
  linear,
  type SigmoidOptions,
  sigmoid,
} from '@ghostline/core';
import { measure, replay, type Sample } from '@ghostline/lab';
import { type Drive, endOf, laterLapsFrom } from '../../drives.js';
import type { Claim, Evidence, Finding } from '../claim.js';
import { figure, once, perDataset, pool, type Scores } from '../pooling.js';

const THRESHOLD_METRES = 2;
const HEARTBEAT_MS = 5000;
/** The paper's rate of 0.015 per 32 ms. */
const DURATION_MS = 32 / 0.015;
const QUICK_MS = 250;
const RATE_FACTOR = 4;
const MOST_DRIVES = 8;

/** Each drive is replayed ten times, so a large set gives an even sample of its drives. */
function choose(drives: Drive[]): Drive[] {
  const long = drives.filter((drive) => laterLapsFrom(drive) !== undefined);
  const count = Math.min(long.length, MOST_DRIVES);
  return Array.from({ length: count }, (_, i) => long[Math.floor((i * (long.length - 1)) / (count - 1 || 1))]);
}

/** As in the paper, the updates are those of the Hybrid Strategy Model. Its strategies come from the first lap. */
const updatesOf = once((drive) => {
  const firstLap = drive.samples.filter(({ time }) => time < (laterLapsFrom(drive) ?? 0));
  const predictor = hybridStrategy({ strategies: buildStrategies([firstLap]) });
  const rule = errorThreshold({ distance: THRESHOLD_METRES, heartbeat: HEARTBEAT_MS });
  const sender = createSender({ rule, predictor });
  return { predictor, updates: new Map(drive.samples.map((sample) => [sample.time, sender.update(sample)])) };
});

const scoresOf = (convergenceFor: (drive: Drive) => Convergence): ((drive: Drive) => Scores) =>
  once((drive) => {
    const { predictor, updates } = updatesOf(drive);
    const send = ({ time }: Sample) => {
      const message = updates.get(time);
      return message && { message, bytes: 0 };
    };
    const played = replay(drive, { predictor, convergence: convergenceFor(drive), heartbeat: HEARTBEAT_MS }, { send });
    return measure(played, { from: laterLapsFrom(drive) });
  });

function meanSpeedOf(drive: Drive): number {
  const travel = drive.samples.reduce((sum, { position: { x, y, z } }, i) => {
    const last = drive.samples[Math.max(0, i - 1)].position;
    return sum + Math.hypot(x - last.x, y - last.y, z - last.z);
  }, 0);
  return travel / endOf(drive);
}

const asPublished = (options: SigmoidOptions): Convergence => sigmoid({ fromProjection: true, ...options });
const weighted = scoresOf(() => asPublished({}));
const slowLinear = scoresOf(() => linear({ duration: DURATION_MS }));
const quickLinear = scoresOf(() => linear({ duration: QUICK_MS }));
const steep = scoresOf(() => asPublished({ steepness: 15 }));
const early = scoresOf(() => asPublished({ midpoint: 0.25 }));
const late = scoresOf(() => asPublished({ midpoint: 0.75 }));
const highRate = scoresOf(() => asPublished({ duration: DURATION_MS / RATE_FACTOR }));
const lowRate = scoresOf(() => asPublished({ duration: DURATION_MS * RATE_FACTOR }));
const bySpeed = scoresOf((drive) =>
  asPublished({ distance: meanSpeedOf(drive) * DURATION_MS, duration: DURATION_MS * RATE_FACTOR }),
);

type Variants = Record<string, (drive: Drive) => Scores>;

/** `holds` takes the variants' scores in their order. */
const claim = (statement: string, variants: Variants, holds: (...scores: Scores[]) => boolean): Claim => ({
  source: 'Weighted convergence',
  statement,
  isTarget: false,
  measure: ({ sets }: Evidence): Finding[] =>
    perDataset(sets, choose, (drives) => {
      const scores = Object.values(variants).map((each) => pool(drives.map(each)));
      const measurements = Object.keys(variants).map(
        (name, i) => `${name} ${figure(scores[i].meanError)} m (${figure(scores[i].roughness)})`,
      );
      return { measurements: measurements.join(', '), holds: holds(...scores) };
    }),
});

const isSmootherAtACost = (a: Scores, b: Scores): boolean => a.roughness < b.roughness && a.meanError > b.meanError;
const demerit = ({ meanError, roughness }: Scores): number => meanError * roughness;

export const CONVERGENCE_CLAIMS: readonly Claim[] = [
  claim(
    'The sigmoid is smoother than DIS linear smoothing at the same rate, at a cost in accuracy.',
    { sigmoid: weighted, linear: slowLinear },
    isSmootherAtACost,
  ),
  claim(
    `The sigmoid is smoother than DIS linear smoothing over ${QUICK_MS} ms, at a cost in accuracy.`,
    { sigmoid: weighted, linear: quickLinear },
    isSmootherAtACost,
  ),
  claim(
    'a = 15 oscillates more than a = 5.',
    { 'a = 5:': weighted, 'a = 15:': steep },
    (a, b) => b.roughness > a.roughness,
  ),
  claim(
    'b = 0.5 is best, taken as the least product of error and roughness.',
    { 'b = 0.25:': early, 'b = 0.5:': weighted, 'b = 0.75:': late },
    (low, middle, high) => demerit(middle) < Math.min(demerit(low), demerit(high)),
  ),
  claim(
    'A high rate is jagged, and a low one loses detail.',
    { high: highRate, "the paper's": weighted, low: lowRate },
    (high, middle, low) => high.roughness > middle.roughness && low.meanError > middle.meanError,
  ),
  claim(
    'A rate that varies with speed is more accurate than a fixed one.',
    { fixed: weighted, varying: bySpeed },
    (fixed, varying) => varying.meanError < fixed.meanError,
  ),
];
