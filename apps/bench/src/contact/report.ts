import { straightLine } from '@ghostline/core';
import { toTable } from '../page.js';
import type { Client } from './client.js';
import { colyseus } from './colyseus.js';
import { measureCost } from './crowd.js';
import { ghostline, type Settings } from './ghostline.js';
import { type Run, score } from './measure.js';
import { type Recording, record } from './recording.js';
import { sweep } from './sweep.js';
import {
  fourFigures,
  isNoWorse,
  judgeCost,
  judgeHits,
  judgeShots,
  judgeSmoothing,
  metres,
  type Result,
  ratio,
  type Verdict,
} from './targets.js';

/** One part of the benchmark at one round trip. */
export interface Section {
  blocks: string[];
  verdicts: Verdict[];
}

const SECONDS = 60;
const CROWD_SECONDS = 20;
/** `smoothing` and `smoothMs`. Colyseus's default is one interval between states, which is 50 ms here. */
const OUR_SETTINGS = [undefined, 0, 15, 25, 30, 40, 50, 65, 120, 160, 220, 300, 450, 600];
const THEIR_SETTINGS = [undefined, 0, 15, 25, 100, 200, 400];
const TARGET_RADIUS = 6;
/** The target is the second's share of the first. */
const COST_ROWS: [name: string, settings: Settings][] = [
  ['All', {}],
  [`Within ${TARGET_RADIUS} m`, { radius: TARGET_RADIUS }],
  ['Within 10 m', { radius: 10 }],
  [`Within ${TARGET_RADIUS} m, the rest by \`straightLine\``, { radius: TARGET_RADIUS, predictor: straightLine() }],
];
const TIMED_ROUNDS = 3;

const FOUR_HEADINGS = ['Ball error (m)', 'Ball roughness', 'Rival error (m)', 'Rival roughness'];
const nameOf = ({ setting }: Result): string => (setting === undefined ? 'default' : `${setting} ms`);

function scoreAll(
  recordings: readonly Recording[],
  settings: (number | undefined)[],
  create: (setting?: number) => Client,
): Result[] {
  const swept = recordings.map((recording) =>
    sweep(
      recording,
      settings.map((setting) => create(setting)),
    ),
  );
  return settings.map((setting, i) => ({
    setting,
    score: score(recordings.map((each, j): Run => [each, swept[j][i]])),
  }));
}

export function compareLibraries(roundTrip: number, seeds: readonly number[]): Section {
  const recordings = seeds.map((seed) => record({ seed, roundTrip, seconds: SECONDS }));
  const ours = scoreAll(recordings, OUR_SETTINGS, (smoothing) => ghostline({ smoothing }));
  const theirs = scoreAll(recordings, THEIR_SETTINGS, colyseus);
  const fast = record({ seed: seeds[0], roundTrip, seconds: SECONDS, framesPerSecond: 144 });

  const summary = (name: string, { score }: Result): string[] => [
    name,
    ...fourFigures(score),
    metres(score.player.error),
    metres(score.hits.error),
    ratio(score.hits.overlap),
    ratio(score.overlap.deepest),
  ];
  const defaults = toTable([
    [
      'Defaults',
      ...FOUR_HEADINGS,
      'Own error (m)',
      'Ball error after a hit (m)',
      'Overlap after a hit (m)',
      'Overlap in all play (m)',
    ],
    summary('Ghostline', ours[0]),
    summary('Colyseus', theirs[0]),
  ]);
  const pairs = theirs.map((their) => {
    const match = ours.find((our) => isNoWorse(our.score, their.score));
    // With no match, the nearest in the rival's error shows by how much it is missed.
    const gap = ({ score }: Result): number => Math.abs(score.rival.error - their.score.rival.error);
    const our = match ?? ours.reduce((a, b) => (gap(b) < gap(a) ? b : a));
    const figures = fourFigures(our.score).map((figure, i) => `${figure} / ${fourFigures(their.score)[i]}`);
    return [`${nameOf(our)} / ${nameOf(their)}`, ...figures, match ? 'yes' : '**no**'];
  });
  return {
    blocks: [defaults, toTable([['Smoothing: Ghostline / Colyseus', ...FOUR_HEADINGS, 'No worse'], ...pairs])],
    verdicts: [
      judgeHits(ours[0].score),
      judgeSmoothing(ours, theirs),
      judgeShots([...recordings, fast].flatMap(({ shotDelays }) => shotDelays)),
    ],
  };
}

export function compareRadii(roundTrip: number, [seed]: readonly number[]): Section {
  const recording = record({ seed, roundTrip, seconds: CROWD_SECONDS, isCrowded: true });
  // The rows take turns and each keeps its best time, so that neither compiling nor a busy moment favours one.
  const rounds = Array.from({ length: TIMED_ROUNDS }, () =>
    COST_ROWS.map(([, settings]) => measureCost(recording, settings)),
  );
  const cpu = COST_ROWS.map((_, i) => Math.min(...rounds.map((round) => round[i].cpu)));
  const rows = rounds[0].map(({ steps, bodySteps, score }, i) => [
    COST_ROWS[i][0],
    (steps / CROWD_SECONDS).toFixed(0),
    (bodySteps / steps).toFixed(1),
    ratio(cpu[i] / recording.frames.length),
    ratio(cpu[i] / cpu[0]),
    ...[score.player, score.ball, score.rival].map(({ error }) => metres(error)),
  ]);
  const headings = ['Of 50 bodies', 'Steps a second', 'Bodies a step', 'CPU a frame (ms)', 'Share of CPU'];
  return {
    blocks: [toTable([[...headings, 'Own error (m)', 'Ball error (m)', 'Rival error (m)'], ...rows])],
    verdicts: [judgeCost(cpu[1] / cpu[0], TARGET_RADIUS)],
  };
}
