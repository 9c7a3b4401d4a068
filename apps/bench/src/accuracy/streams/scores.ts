import type { Vec3 } from '@ghostline/core';
import { measure } from '@ghostline/lab';
import { WARM_UP_MS } from '../protocol.js';
import { geometricMean } from '../table.js';
import { type Clip, FRAME_RATE } from './clips.js';
import type { Drawn } from './streams.js';

export interface StreamScores {
  /** The mean and the worst distance from where the entity now is, in ms of travel at its mean speed. */
  lag: number;
  worstLag: number;
  /** The root mean square of the drawn acceleration, over the real one. */
  judder: number;
  /** The share of frames that move against the true direction of travel. */
  backward: number;
}

const PATH_WINDOW_MS = 12_000;

const distance = (a: Vec3, b: Vec3): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);

/** The change in step at the middle of three positions. */
const bend = (a: Vec3, b: Vec3, c: Vec3): number =>
  Math.sqrt((a.x - 2 * b.x + c.x) ** 2 + (a.y - 2 * b.y + c.y) ** 2 + (a.z - 2 * b.z + c.z) ** 2);
/** Whether the step from `a` to `b` goes against that from `c` to `d`. */
const opposes = (a: Vec3, b: Vec3, c: Vec3, d: Vec3): boolean =>
  (b.x - a.x) * (d.x - c.x) + (b.y - a.y) * (d.y - c.y) + (b.z - a.z) * (d.z - c.z) < 0;

export function scoreClip({ frames }: Pick<Clip, 'frames'>, drawn: Drawn): StreamScores {
  const first = drawn.findIndex(Boolean) + Math.round((WARM_UP_MS * FRAME_RATE) / 1000);
  const truth = (i: number): Vec3 => frames[i].position;
  const shown = (i: number): Vec3 => drawn[i] as Vec3;
  let [travel, topStep] = [0, 0];
  for (let i = first; i < frames.length; i++) {
    const step = distance(truth(i), truth(i - 1));
    travel += step;
    topStep = Math.max(topStep, step);
  }

  let [error, worst, drawnBends, trueBends, backward] = [0, 0, 0, 0, 0];
  for (let i = first; i < frames.length; i++) {
    const off = distance(shown(i), truth(i));
    error += off;
    worst = Math.max(worst, off);
    // Uncapped, the one jump after the longest lag spike would outweigh all other frames together.
    drawnBends += Math.min(bend(shown(i - 2), shown(i - 1), shown(i)), topStep) ** 2;
    trueBends += Math.min(bend(truth(i - 2), truth(i - 1), truth(i)), topStep) ** 2;
    if (opposes(shown(i - 1), shown(i), truth(i - 1), truth(i))) backward++;
  }
  const count = frames.length - first;
  const msPerLength = (1000 * count) / FRAME_RATE / travel;
  return {
    lag: (error / count) * msPerLength,
    worstLag: worst * msPerLength,
    judder: Math.sqrt(drawnBends / trueBends),
    backward: backward / count,
  };
}

/** The lab's stray, in ms of travel. The path reaches back over the longest lag spike, so that no lag is counted. */
export function strayOf({ frames }: Pick<Clip, 'frames'>, drawn: Drawn): number {
  const shown = frames.flatMap(({ time, position }, i) => (drawn[i] ? { time, truth: position, drawn: drawn[i] } : []));
  const { stray, meanError } = measure({ frames: shown }, { skip: WARM_UP_MS, pathWindow: PATH_WINDOW_MS });
  return (stray / meanError) * scoreClip({ frames }, drawn).lag;
}

export function poolClips(all: readonly StreamScores[]): StreamScores {
  const mean = (key: keyof StreamScores): number => all.reduce((sum, each) => sum + each[key], 0) / all.length;
  return {
    lag: mean('lag'),
    worstLag: Math.max(...all.map(({ worstLag }) => worstLag)),
    judder: geometricMean(all.map(({ judder }) => judder)),
    backward: mean('backward'),
  };
}
