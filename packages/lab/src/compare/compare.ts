// Ranks netcode settings on a game's recordings. `candidates.ts` lists the settings, each with the code that makes it.
// This file replays every match under each, and scores it. `summary.ts` puts the ranking into words and columns, for
// the command's output and for the report.
import type { Course } from '@ghostline/core';
import { InputError, quote } from '../files/source.js';
import type { LinkOptions } from '../link/index.js';
import { largest, quantile, smallest, sum } from '../maths.js';
import { replayMatch } from '../replay/match.js';
import { type Measures, measure, PATH_WINDOW } from '../replay/measure.js';
import type { Match, Run } from '../replay/run.js';
import type { Frame, Replay } from '../replay/types.js';
import { BASELINE, type Candidate, codeOf, convergencesFor, DELAYED, predictorsFor } from './candidates.js';

/** The conditions that every candidate meets alike. */
export interface Trial {
  matches: readonly Match[];
  /** The `up` option. Undefined for y, the default. */
  up: number[] | undefined;
  course: Course | undefined;
  /** The flags with which `ghostline course` makes that same course of its file. */
  courseFlags: readonly string[] | undefined;
  /** Route memory with the game's own model, to rank beside the default. */
  trained?: Candidate['predictor'];
  link: LinkOptions & { seed: number };
  /** In ms: between snapshots, and after each run's first arrival before scoring starts. */
  interval: number;
  skip: number;
}

export interface Result extends Candidate {
  /** Lower is better. */
  score: number;
  measures: Measures;
}

export interface Comparison {
  /** The best comes first. */
  ranking: Result[];
  baseline: Result;
  /** The winner's options. */
  code: string;
  /** The matches that were scored, with only their runs that were. */
  matches: Match[];
  /** Plays the match of one of those runs again, and returns that run's scored frames. */
  play(candidate: Candidate, run: Run): Frame[];
}

interface Listeners {
  onProgress(done: number, total: number): void;
  onNote(note: string): void;
}

/** This many of the best predictors are tried with every convergence. All pairs would take three times as long. */
const FINALISTS = 2;

/** Four times the roughness and jolt weigh as much as twice the error. Being smoother than the truth earns nothing. */
const scoreOf = ({ meanError, roughness, jolt }: Measures): number =>
  meanError * (Math.max(1, roughness) * Math.max(1, jolt)) ** 0.25;

/** Matches count by their frames. Ratios are averaged geometrically, or one with hardly any acceleration would decide. */
function pool(all: readonly Measures[]): Measures {
  const frames = sum(all.map((one) => one.frames));
  const column = (name: keyof Measures): number[] => all.map((one) => one[name] ?? 0);
  const weigh = (values: number[]): number => sum(values.map((value, i) => value * all[i].frames)) / frames;
  const average = (name: keyof Measures): number => weigh(column(name));
  const averageRatio = (name: keyof Measures): number => Math.exp(weigh(column(name).map(Math.log)));
  return {
    frames,
    meanError: average('meanError'),
    p95Error: average('p95Error'),
    maxError: largest(column('maxError')),
    stray: average('stray'),
    errorIntegral: sum(column('errorIntegral')),
    maxJump: largest(column('maxJump')),
    roughness: averageRatio('roughness'),
    jolt: averageRatio('jolt'),
    jerk: average('jerk'),
    backward: average('backward'),
    offCourse: all[0].offCourse === undefined ? undefined : average('offCourse'),
    packetsPerSecond: average('packetsPerSecond'),
    bytesPerSecond: average('bytesPerSecond'),
  };
}

/** Interpolation draws about a delay and two intervals late. It must not count as off the path for that. */
function pathWindowFor(replays: readonly Replay[], interval: number): number {
  const delays = replays.flatMap(({ frames, packets }) => (frames.length > 0 ? frames[0].time - packets[0].time : []));
  return Math.max(PATH_WINDOW, 2 * ((quantile(delays, 0.5) ?? 0) + 2 * interval));
}

/** The link's one-way delay, as the `latency` option wants it: without a trace's queues and lag spikes. */
const latencyOf = ({ latency = 0, trace }: LinkOptions): number =>
  latency + (trace?.kind === 'delays' ? smallest(trace.delays) : 0);

function canScore(played: Replay, skip: number): boolean {
  try {
    return measure(played, { skip, pathWindow: 0 }).frames > 0;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

/** Ranks every predictor with its own convergence, and the best of them with every convergence. */
export function compare(trial: Trial, { onProgress, onNote }: Listeners): Comparison {
  const { course, up, link, interval, skip } = trial;
  const allRuns = trial.matches.flatMap(({ runs }) => runs);

  function playMatch({ predictor, convergence, delay }: Candidate, match: Match): Replay[] {
    const options = { predictor: predictor.create(), convergence: convergence?.create(), delay, course, up };
    const seed = link.seed + allRuns.indexOf(match.runs[0]);
    return replayMatch(match, options, { link: { ...link, seed }, interval });
  }

  function play(candidate: Candidate, run: Run): Frame[] {
    const match = trial.matches.find(({ runs }) => runs.includes(run)) as Match;
    const { frames } = playMatch(candidate, match)[match.runs.indexOf(run)];
    return frames.filter(({ time }) => time >= frames[0].time + skip);
  }

  const predictors = [...predictorsFor(course), ...(trial.trained ? [trial.trained] : [])];
  const candidates = [...predictors.map((predictor) => ({ predictor, convergence: undefined })), DELAYED];
  const convergences = convergencesFor(interval);
  const total = (1 + candidates.length + FINALISTS * convergences.length) * trial.matches.length;
  let done = 0;

  // Every candidate gets the same deliveries, so one tells which runs can be scored.
  const scorable = trial.matches.flatMap((match) => {
    onProgress(done++, total);
    const replays = playMatch({ predictor: BASELINE, convergence: undefined }, match);
    const runs = match.runs.filter((_, i) => canScore(replays[i], skip));
    return runs.length > 0 ? { match, runs, pathWindow: pathWindowFor(replays, interval) } : [];
  });
  if (scorable.length === 0) {
    const cause = `no run goes on past the link's delay and the first ${skip / 1000} s, which are not scored`;
    throw new InputError(`${cause}. Record for longer, lower --skip, or check --time-unit`);
  }
  const scored = new Set(scorable.flatMap(({ runs }) => runs));
  const short = allRuns.filter((run) => !scored.has(run)).map(({ name }) => quote(name));
  if (short.length > 0) onNote(`left out ${short.join(', ')}: too short to score`);

  function evaluate(candidate: Candidate): Result {
    const measures = pool(
      scorable.map(({ match, runs, pathWindow }) => {
        onProgress(done++, total);
        const replays = playMatch(candidate, match).filter((_, i) => runs.includes(match.runs[i]));
        return measure(replays, { course, skip, pathWindow });
      }),
    );
    return { ...candidate, score: scoreOf(measures), measures };
  }
  const byScore = (a: Result, b: Result): number => a.score - b.score;

  const firstRound = candidates.map(evaluate).sort(byScore);
  const finals = firstRound.slice(0, FINALISTS).flatMap((result) =>
    // One of them is the predictor's own convergence, which has been ranked already.
    convergences
      .map((convergence) => evaluate({ ...result, convergence }))
      .filter((final) => final.score !== result.score),
  );
  onProgress(total, total);
  const ranking = [...firstRound, ...finals].sort(byScore);
  const baseline = firstRound.find(({ predictor }) => predictor === BASELINE) as Result;
  const matches = scorable.map(({ match, runs }) => ({ name: match.name, runs }));
  return { ranking, baseline, code: codeOf(ranking[0], latencyOf(link), up, trial.courseFlags), matches, play };
}
