import type { Vec3 } from '@ghostline/core';
import { WARM_UP_MS } from '../protocol.js';
import { geometricMean } from '../table.js';
import { type Clip, FRAME_RATE } from './clips.js';

export interface StreamScores {
  /** The mean and the worst distance from where the entity now is, in ms of travel at its mean speed. */
  lag: number;
  worstLag: number;
  /** The root mean square of the drawn acceleration, over the real one. */
  judder: number;
  /** The share of frames that move against the true direction of travel. */
  backward: number;
}

const minus = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
const distance = (a: Vec3, b: Vec3): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);

export function scoreClip({ frames }: Clip, drawn: readonly (Vec3 | undefined)[]): StreamScores {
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
    const [step, trueStep] = [minus(shown(i), shown(i - 1)), minus(truth(i), truth(i - 1))];
    const off = distance(shown(i), truth(i));
    error += off;
    worst = Math.max(worst, off);
    // Uncapped, the one jump after the longest lag spike would outweigh all other frames together.
    drawnBends += Math.min(distance(step, minus(shown(i - 1), shown(i - 2))), topStep) ** 2;
    trueBends += Math.min(distance(trueStep, minus(truth(i - 1), truth(i - 2))), topStep) ** 2;
    if (dot(step, trueStep) < 0) backward++;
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

export function poolClips(all: readonly StreamScores[]): StreamScores {
  const mean = (key: keyof StreamScores): number => all.reduce((sum, each) => sum + each[key], 0) / all.length;
  return {
    lag: mean('lag'),
    worstLag: Math.max(...all.map(({ worstLag }) => worstLag)),
    judder: geometricMean(all.map(({ judder }) => judder)),
    backward: mean('backward'),
  };
}
