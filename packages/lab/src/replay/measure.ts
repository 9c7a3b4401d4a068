import type { Course, Vec3 } from '@ghostline/core';
import { demandNoOthers } from '../check.js';
import { distance, largest, mean, quantile, sum } from '../maths.js';
import type { Frame, Replay } from './replay.js';

export interface MeasureOptions {
  /** The span to score, in ms on the run's clock. Default: all of it. */
  from?: number;
  to?: number;
  /** A course with widths, for `offCourse`. */
  course?: Course;
}

/** Lengths are in the run's unit. Error and roughness go together: either is easy to get low alone. */
export interface Measures {
  /** The number of frames scored. */
  frames: number;
  /** The distance from where the entity truly is at that instant. */
  meanError: number;
  p95Error: number;
  maxError: number;
  /** Error summed over time, in length · s. */
  errorIntegral: number;
  /** The most by which one frame's drawn step differs from the true step. */
  maxJump: number;
  /** Mean drawn acceleration over the true one, so 1 is as smooth as the real thing. */
  roughness: number;
  /** The same ratio at the 99.9th percentile, which catches rare pops. */
  jolt: number;
  /** The mean rate of change of drawn acceleration, in length / s³. */
  jerk: number;
  /** The share of frames that move against the true direction of travel. */
  backward: number;
  /** The share of frames drawn off the course while the entity is on it. Undefined without widths. */
  offCourse: number | undefined;
  packetsPerSecond: number;
  bytesPerSecond: number;
}

/** Below this share of the mean step, acceleration is rounding noise. Without a floor, steady motion would be 0 / 0. */
const NOISE = 1e-6;

const minus = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;

function shareOffCourse(frames: readonly Frame[], course: Course | undefined): number | undefined {
  if (course?.widthAt(0) === undefined) return undefined;
  let near: number | undefined;
  const isOff = (position: Vec3): boolean =>
    // The stretch of the last answer is quick to try; only a miss there needs the whole course searched.
    [{ near }, undefined].every((hint) => {
      const nearest = course.project(position, hint);
      near = nearest.distance;
      return nearest.gap > ((course.widthAt(near) ?? 0) / 2) * (1 + NOISE);
    });
  return frames.filter(({ drawn, truth }) => isOff(drawn) && !isOff(truth)).length / frames.length;
}

type Differences = Record<'steps' | 'jumps' | 'drawnBends' | 'trueBends' | 'jerks', number[]> & { backward: number };

/** Differences between frames, in lengths per frame, over each four unbroken frames that end on a scored one. */
function motionOf(frames: readonly Frame[], isScored: (frame: Frame) => boolean, frameMs: number): Differences {
  const series = (): number[] => [];
  const [steps, jumps, drawnBends, trueBends, jerks] = Array.from({ length: 5 }, series);
  let [unbroken, backward] = [0, 0];
  for (const [i, frame] of frames.entries()) {
    if (i > 0 && frame.time - frames[i - 1].time > 1.5 * frameMs) unbroken = 0;
    unbroken = frame.teleporting ? 0 : unbroken + 1;
    if (unbroken < 4 || !isScored(frame)) continue;
    const stepOf = (key: 'drawn' | 'truth', ago: number): Vec3 => minus(frames[i - ago][key], frames[i - ago - 1][key]);
    const [step, lastStep, trueStep] = [stepOf('drawn', 0), stepOf('drawn', 1), stepOf('truth', 0)];
    steps.push(distance(frame.truth, frames[i - 1].truth));
    jumps.push(distance(step, trueStep));
    drawnBends.push(distance(step, lastStep));
    trueBends.push(distance(trueStep, stepOf('truth', 1)));
    jerks.push(distance(minus(step, lastStep), minus(lastStep, stepOf('drawn', 2))));
    if (dot(step, trueStep) < 0) backward++;
  }
  return { steps, jumps, drawnBends, trueBends, jerks, backward };
}

/** Scores a span of a replay, or any evenly spaced frames. It throws if the span holds too few to score. */
export function measure(
  { frames, packets = [] }: Pick<Replay, 'frames'> & Partial<Replay>,
  options: MeasureOptions = {},
): Measures {
  const { from = Number.NEGATIVE_INFINITY, to = Number.POSITIVE_INFINITY, course, ...others } = options;
  demandNoOthers('measure', others);
  const isInSpan = ({ time }: { time: number }): boolean => time >= from && time < to;
  const isScored = (frame: Frame): boolean => isInSpan(frame) && !frame.teleporting;
  const frameMs = frames.reduce(
    (least, { time }, i) => (i ? Math.min(least, time - frames[i - 1].time) : least),
    Infinity,
  );
  const { steps, jumps, drawnBends, trueBends, jerks, backward } = motionOf(frames, isScored, frameMs);
  if (steps.length === 0)
    throw new RangeError(`Ghostline: too few frames were drawn from ${from} to ${to} ms to measure`);

  const scored = frames.filter(isScored);
  const errors = scored.map(({ drawn, truth }) => distance(drawn, truth));
  const floor = NOISE * mean(steps) || Number.EPSILON;
  const ratio = (drawn: number, truth: number): number => Math.max(drawn, floor) / Math.max(truth, floor);
  const sent = packets.filter(isInSpan);
  const start = Math.max(from, Math.min(packets[0]?.time ?? Infinity, frames[0].time));
  const seconds = (Math.min(to, frames[frames.length - 1].time + frameMs) - start) / 1000;
  return {
    frames: scored.length,
    meanError: mean(errors),
    p95Error: quantile(errors, 0.95),
    maxError: largest(errors),
    errorIntegral: (sum(errors) * frameMs) / 1000,
    maxJump: largest(jumps),
    roughness: ratio(mean(drawnBends), mean(trueBends)),
    jolt: ratio(quantile(drawnBends, 0.999), quantile(trueBends, 0.999)),
    jerk: mean(jerks) / (frameMs / 1000) ** 3,
    backward: backward / steps.length,
    offCourse: shareOffCourse(scored, course),
    packetsPerSecond: sent.length / seconds,
    bytesPerSecond: sum(sent.map(({ bytes }) => bytes)) / seconds,
  };
}
