import type { Course, Vec3 } from '@ghostline/core';
import { demand, demandNoOthers } from '../check.js';
import { distance, largest, mean, quantile, sum } from '../maths.js';
import { distanceFromPath } from './stray.js';
import type { Frame, Replay } from './types.js';

/** The options of `measure`. */
export interface MeasureOptions {
  /** The start of the span to score, in ms on the run's clock. Default: the start of the run. */
  from?: number;
  /** The end of the span to score, in ms on the run's clock. Default: the end of the run. */
  to?: number;
  /** How long after its first frame each replay starts to be scored, in ms. Default: 0. */
  skip?: number;
  /**
   * How far into the past and the future the true path counts for `stray`, in ms. Too low, and an entity that is only
   * drawn late counts as off the path; too high, and wherever it once was counts as on it. Default: 750.
   */
  pathWindow?: number;
  /** A course with widths, for `offCourse`. */
  course?: Course;
}

/** Lengths are in the run's unit. Error and roughness go together: either is easy to get low alone. */
export interface Measures {
  /** The number of frames scored. */
  frames: number;
  /** The mean distance from where the entity truly is at that instant. */
  meanError: number;
  /** The error that 95% of frames stay under. */
  p95Error: number;
  /** The error of the worst frame. */
  maxError: number;
  /** The 99th percentile of the distance from the true path. It catches overshoot, sinking and invented jumps, but not lag. */
  stray: number;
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
  /** Those sent for one entity, whether or not they arrived. */
  packetsPerSecond: number;
  /** The size of those packets. */
  bytesPerSecond: number;
}

/** Below this share of the mean step, acceleration is rounding noise. Without a floor, steady motion would be 0 / 0. */
const NOISE = 1e-6;
export const PATH_WINDOW = 750;

const minus = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;

function countOffCourse(frames: readonly Frame[], course: Course): number {
  let near: number | undefined;
  const isOff = (position: Vec3): boolean =>
    // The stretch of the last projection is quick to try; only a miss there needs the whole course searched.
    [{ near }, undefined].every((hint) => {
      const nearest = course.project(position, hint);
      near = nearest.distance;
      return nearest.gap > ((course.widthAt(near) ?? 0) / 2) * (1 + NOISE);
    });
  return frames.filter(({ drawn, truth }) => isOff(drawn) && !isOff(truth)).length;
}

type Played = Pick<Replay, 'frames'> & Partial<Replay>;

/** What is gathered from every replay before any is averaged. Steps and bends are in lengths per frame. */
type Totals = Record<'errors' | 'strays' | 'steps' | 'jumps' | 'drawnBends' | 'trueBends', number[]> &
  Record<'errorIntegral' | 'jerk' | 'backward' | 'offCourse' | 'packets' | 'bytes' | 'seconds', number>;

/** Adds the differences between frames, over each four unbroken frames that end on a scored one. */
function addMotion(
  totals: Totals,
  frames: readonly Frame[],
  isScored: (frame: Frame) => boolean,
  frameMs: number,
): void {
  let unbroken = 0;
  for (let i = 0; i < frames.length; i++) {
    const frame = frames[i];
    if (i > 0 && frame.time - frames[i - 1].time > 1.5 * frameMs) unbroken = 0;
    unbroken = frame.teleporting ? 0 : unbroken + 1;
    if (unbroken < 4 || !isScored(frame)) continue;
    const step = minus(frame.drawn, frames[i - 1].drawn);
    const lastStep = minus(frames[i - 1].drawn, frames[i - 2].drawn);
    const lastBend = minus(lastStep, minus(frames[i - 2].drawn, frames[i - 3].drawn));
    const trueStep = minus(frame.truth, frames[i - 1].truth);
    totals.steps.push(distance(frame.truth, frames[i - 1].truth));
    totals.jumps.push(distance(step, trueStep));
    totals.drawnBends.push(distance(step, lastStep));
    totals.trueBends.push(distance(trueStep, minus(frames[i - 1].truth, frames[i - 2].truth)));
    totals.jerk += distance(minus(step, lastStep), lastBend) / (frameMs / 1000) ** 3;
    if (dot(step, trueStep) < 0) totals.backward++;
  }
}

type Settings = Required<Omit<MeasureOptions, 'course'>> & Pick<MeasureOptions, 'course'>;

function addReplay(totals: Totals, { frames, packets = [] }: Played, settings: Settings): void {
  if (frames.length < 2) return;
  const { to, skip, pathWindow, course } = settings;
  const from = skip > 0 ? Math.max(settings.from, frames[0].time + skip) : settings.from;
  const isInSpan = ({ time }: { time: number }): boolean => time >= from && time < to;
  const isScored = (frame: Frame): boolean => isInSpan(frame) && !frame.teleporting;
  const frameMs = frames.reduce(
    (least, { time }, i) => (i ? Math.min(least, time - frames[i - 1].time) : least),
    Infinity,
  );
  addMotion(totals, frames, isScored, frameMs);
  const strayOf = distanceFromPath(frames, Math.round(pathWindow / frameMs));
  for (let i = 0; i < frames.length; i++) {
    if (!isScored(frames[i])) continue;
    const error = distance(frames[i].drawn, frames[i].truth);
    totals.errors.push(error);
    totals.errorIntegral += (error * frameMs) / 1000;
    totals.strays.push(strayOf(i));
  }
  if (course) totals.offCourse += countOffCourse(frames.filter(isScored), course);
  const sent = packets.filter(isInSpan);
  const start = Math.max(from, Math.min(packets[0]?.time ?? Infinity, frames[0].time));
  totals.packets += sent.length;
  totals.bytes += sum(sent.map(({ bytes }) => bytes));
  totals.seconds += Math.max(0, Math.min(to, frames[frames.length - 1].time + frameMs) - start) / 1000;
}

/**
 * Scores a span of a replay, or any evenly spaced frames. Given the replays of a match, it scores all of their frames
 * as one, and its rates are for one entity. It throws if the span holds too few to score.
 *
 * @example
 * const [run] = loadRuns('lap.csv');
 * const { meanError, roughness } = measure(replay(run, {}, { link: { latency: 150 } }), { skip: 2000 });
 */
export function measure(played: Played | readonly Played[], options: MeasureOptions = {}): Measures {
  const { from = -Infinity, to = Infinity, skip = 0, pathWindow = PATH_WINDOW, course: given, ...others } = options;
  demandNoOthers('measure', others);
  for (const [name, ms] of Object.entries({ skip, pathWindow })) {
    demand(Number.isFinite(ms) && ms >= 0, `the option "${name}" of measure`, 'a number of ms, 0 or more', ms);
  }
  const course = given?.widthAt(0) === undefined ? undefined : given;
  const totals: Totals = {
    ...{ errors: [], strays: [], steps: [], jumps: [], drawnBends: [], trueBends: [] },
    ...{ errorIntegral: 0, jerk: 0, backward: 0, offCourse: 0, packets: 0, bytes: 0, seconds: 0 },
  };
  for (const one of [played].flat()) addReplay(totals, one, { from, to, skip, pathWindow, course });
  const { errors, steps, drawnBends, trueBends } = totals;
  if (steps.length === 0)
    throw new RangeError(`Ghostline: too few frames were drawn from ${from} to ${to} ms to measure`);

  const floor = NOISE * mean(steps) || Number.EPSILON;
  const ratio = (drawn: number, truth: number): number => Math.max(drawn, floor) / Math.max(truth, floor);
  return {
    frames: errors.length,
    meanError: mean(errors),
    p95Error: quantile(errors, 0.95),
    maxError: largest(errors),
    stray: quantile(totals.strays, 0.99),
    errorIntegral: totals.errorIntegral,
    maxJump: largest(totals.jumps),
    roughness: ratio(mean(drawnBends), mean(trueBends)),
    jolt: ratio(quantile(drawnBends, 0.999), quantile(trueBends, 0.999)),
    jerk: totals.jerk / steps.length,
    backward: totals.backward / steps.length,
    offCourse: course && totals.offCourse / errors.length,
    packetsPerSecond: totals.packets / totals.seconds,
    bytesPerSecond: totals.bytes / totals.seconds,
  };
}
