import type { Course } from '@ghostline/core';
import { InputError, quote } from '../files/source.js';
import type { LinkOptions } from '../link/settings.js';
import { largest, sum } from '../maths.js';
import { type Measures, measure } from '../replay/measure.js';
import { type Replay, replay } from '../replay/replay.js';
import { type Run, upOf } from '../replay/run.js';
import { BASELINE, type Candidate, codeOf, convergencesFor, predictorsFor } from './candidates.js';

/** The conditions that every candidate meets alike. */
export interface Trial {
  runs: readonly Run[];
  course: Course | undefined;
  /** The flags with which `ghostline course` makes that same course of its file. */
  courseFlags: readonly string[] | undefined;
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
  /** The runs that were scored. */
  runs: Run[];
  /** Plays one of those again, and returns the part that is scored. */
  play(candidate: Candidate, run: Run): Replay;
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

/** Runs count by their frames. Ratios are averaged geometrically, or one run with hardly any acceleration would decide. */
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

/** Ranks every predictor with its own convergence, and the best of them with every convergence. */
export function compare(trial: Trial, { onProgress, onNote }: Listeners): Comparison {
  const { course, link, interval, skip } = trial;
  const up = upOf(trial.runs);

  function play({ predictor, convergence }: Candidate, run: Run): Replay {
    const options = { predictor: predictor.create(), convergence: convergence?.create(), course, up };
    const { frames, packets } = replay(run, options, {
      link: { ...link, seed: link.seed + trial.runs.indexOf(run) },
      interval,
    });
    const from = frames[0]?.time + skip;
    return { frames: frames.filter(({ time }) => time >= from), packets: packets.filter(({ time }) => time >= from) };
  }
  const score = (candidate: Candidate, run: Run): Measures => measure(play(candidate, run), { course });

  const predictors = predictorsFor(course);
  const convergences = convergencesFor(interval);
  const total = (1 + predictors.length + FINALISTS * convergences.length) * trial.runs.length;
  let done = 0;

  const runs = trial.runs.filter((run) => {
    onProgress(done++, total);
    try {
      return score({ predictor: BASELINE, convergence: undefined }, run);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      if (trial.runs.length > 1) onNote(`left out ${quote(run.name)}: too short to score`);
      return false;
    }
  });
  if (runs.length === 0) {
    const cause = `no run goes on past the link's delay and the first ${skip / 1000} s, which are not scored`;
    throw new InputError(`${cause}. Record for longer, lower --skip, or check --time-unit`);
  }

  function judge(candidate: Candidate): Result {
    const measures = pool(
      runs.map((run) => {
        onProgress(done++, total);
        return score(candidate, run);
      }),
    );
    return { ...candidate, score: scoreOf(measures), measures };
  }
  const byScore = (a: Result, b: Result): number => a.score - b.score;

  const heats = predictors.map((predictor) => judge({ predictor, convergence: undefined })).sort(byScore);
  const finals = heats.slice(0, FINALISTS).flatMap((heat) =>
    // One of them is the predictor's own convergence, which has been ranked already.
    convergences.map((convergence) => judge({ ...heat, convergence })).filter((final) => final.score !== heat.score),
  );
  onProgress(total, total);
  const ranking = [...heats, ...finals].sort(byScore);
  const baseline = heats.find(({ predictor }) => predictor === BASELINE) as Result;
  return { ranking, baseline, code: codeOf(ranking[0], up, trial.courseFlags), runs, play };
}
