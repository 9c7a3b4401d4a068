import { demand, demandVector, isNumber, isObject } from '../../check.js';
import { motion } from '../../math/motion.js';
import { smoothstep } from '../../math/scalar.js';
import { addScaled, distance, subtract, type VectorLike, vec3 } from '../../math/vector.js';
import { type Knot, Path } from './path.js';

/** One sample of a recorded run. A snapshot with a time is one. */
export interface RunSample {
  /** In ms, never falling within a run. */
  time: number;
  /** Where the entity was. */
  position: VectorLike;
  /** It jumped here, so no strategy joins this sample to the one before. Default: false. */
  teleport?: boolean;
}

const KNOT_MS = 100;
/** A longer hole or stop cuts a run, and so does a step this many times faster than the run's usual speed. */
const LONGEST_HOLE_MS = 1500;
const JUMP_FACTOR = 10;
/** Below this share of its usual speed, an entity stands. */
const STANDING = 0.05;
/** Anything shorter would save no packet. */
const SHORTEST_MS = 1000;
const MOST_SAMPLES = 5_000_000;
const GATES_TRIED = 48;
/** A lap never ends just where it began. The gap is closed over this long. */
const SEAM_MS = 3000;

const median = (values: number[]): number => Float64Array.from(values).sort()[values.length >> 1] ?? 0;

const speedBetween = (a: Knot, b: Knot): number => (1000 * distance(a, b)) / (b.time - a.time);

/** The part of a path between two times, with evenly timed knots. */
function resample(path: Path, from: number, to: number): Knot[] {
  const steps = Math.max(3, Math.round((to - from) / KNOT_MS));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const time = ((to - from) * i) / steps;
    return { ...path.sample(from + time, motion()).position, time };
  });
}

function readRun(run: readonly RunSample[], index: number): (Knot & { teleport: boolean })[] {
  const takes = `an array of up to ${MOST_SAMPLES} samples like { time, position }`;
  demand(Array.isArray(run) && run.length <= MOST_SAMPLES, `run ${index}`, takes, run);
  const knots: (Knot & { teleport: boolean })[] = [];
  for (const [i, sample] of run.entries()) {
    const name = `sample ${i} of run ${index}`;
    const before = knots.at(-1)?.time ?? -Infinity;
    demand(isObject(sample), name, 'an object like { time, position }', sample);
    const { time, position, teleport } = sample;
    demand(isNumber(time) && time >= before, `the time of ${name}`, 'a number of ms, not before the last', time);
    const { x, y, z } = demandVector(`the position of ${name}`, position);
    if (time > before) knots.push({ x, y, z, time, teleport: Boolean(teleport) });
  }
  return knots;
}

/** Checks a run, and returns the stretches of it in which the entity kept moving. */
export function stretchesOf(run: readonly RunSample[], index: number): Path[] {
  const knots = readRun(run, index);
  const speeds = knots.slice(1).map((knot, i) => speedBetween(knots[i], knot));
  // The usual speed is judged while moving, so that a long wait on the grid does not lower it.
  const sorted = Float64Array.from(speeds).sort();
  const typical = median(speeds.filter((speed) => speed > STANDING * sorted[Math.floor(0.98 * (sorted.length - 1))]));
  const stretches: Knot[][] = [];
  for (const [i, knot] of knots.entries()) {
    const last = stretches.at(-1)?.at(-1);
    const hasJumped = !last || knot.teleport || speeds[i - 1] > JUMP_FACTOR * typical;
    if (!hasJumped && speeds[i - 1] <= STANDING * typical) continue;
    if (hasJumped || knot.time - last.time > LONGEST_HOLE_MS) stretches.push([]);
    stretches[stretches.length - 1].push(knot);
  }
  return stretches
    .map((stretch) => stretch.map(({ x, y, z, time }) => ({ x, y, z, time: time - stretch[0].time })))
    .filter((stretch) => stretch[stretch.length - 1].time >= SHORTEST_MS)
    .map((stretch) => new Path(stretch, false))
    .map((path) => new Path(resample(path, 0, path.duration), false));
}

function closeLap(knots: Knot[]): Path {
  const end = knots[knots.length - 1];
  const gap = subtract(vec3(), knots[0], end);
  const seam = Math.min(SEAM_MS, end.time);
  for (const knot of knots) addScaled(knot, knot, gap, smoothstep(1 - (end.time - knot.time) / seam));
  return new Path(knots, true);
}

/** The times at which a stretch passes the gate that it passes most often, and most alike. */
function gateTimes(stretch: Path, tolerance: number): number[] {
  let best = { times: [] as number[], spread: 0 };
  for (let i = 0; i < GATES_TRIED; i++) {
    // Squaring tries more gates early on, where a run of little over one lap overlaps itself.
    const gate = stretch.sample(stretch.duration * (i / GATES_TRIED) ** 2, motion());
    const times = stretch.passes(gate, tolerance);
    const spread = times.reduce((sum, time) => {
      const { position, velocity } = stretch.sample(time, motion());
      return sum + distance(position, gate.position) + distance(velocity, gate.velocity);
    }, 0);
    if (times.length > best.times.length || (times.length === best.times.length && spread < best.spread)) {
      best = { times, spread };
    }
  }
  return best.times;
}

/** Cuts a stretch into closed laps, and what comes before and after them. */
export function lapsOf(stretch: Path, tolerance: number): Path[] {
  const gates = gateTimes(stretch, tolerance);
  if (gates.length < 2) return [stretch];
  const cuts = [0, ...gates, stretch.duration];
  return cuts.slice(1).flatMap((to, i) => {
    if (to - cuts[i] < SHORTEST_MS) return [];
    const knots = resample(stretch, cuts[i], to);
    return i > 0 && i < gates.length ? closeLap(knots) : new Path(knots, false);
  });
}
