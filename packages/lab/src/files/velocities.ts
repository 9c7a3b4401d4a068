import { AXES, distance, magnitude, quantile } from '../maths.js';
import type { PackedRun } from './packed-run.js';

/** Velocities that are off by more than this factor are in another unit, such as km/h or pixels a frame. */
const SPEED_SLACK = 1.5;
/** Directions are compared over spans of this many ms, in which noise in the positions averages out. */
const SPAN_MS = 300;
/** Velocities are in other axes if they are off by more than this angle, over more than this share of the way. */
const [MOST_DEGREES, MOST_SHARE] = [20, 0.15];

/** The ms in one unit of time that make the stated velocities agree with the positions. */
export function measureUnit(run: PackedRun): number | undefined {
  const ratios = run.speeds();
  let count = 0;
  for (const [i, speed] of ratios.entries()) {
    const { velocity } = run.at(i + 1);
    const ratio = velocity ? (1000 * speed) / magnitude(velocity) : 0;
    if (ratio > 0 && Number.isFinite(ratio)) ratios[count++] = ratio;
  }
  return quantile(ratios.subarray(0, count), 0.5);
}

/** The share of the distance travelled on which the velocities point another way than the entity went, or are 0. */
function shareAstray(run: PackedRun): number {
  let [astray, total] = [0, 0];
  let from = run.at(0);
  let stated = { x: 0, y: 0, z: 0 };
  for (let i = 1; i < run.length; i++) {
    const [before, sample] = [run.at(i - 1), run.at(i)];
    if (before.velocity && sample.velocity && !sample.teleport) {
      const step = sample.time - before.time;
      for (const axis of AXES) stated[axis] += (before.velocity[axis] + sample.velocity[axis]) * step;
      if (sample.time - from.time < SPAN_MS) continue;
      const way = distance(from.position, sample.position);
      const along = AXES.reduce((dot, axis) => dot + stated[axis] * (sample.position[axis] - from.position[axis]), 0);
      total += way;
      if (along <= way * magnitude(stated) * Math.cos((MOST_DEGREES * Math.PI) / 180)) astray += way;
    }
    [from, stated] = [sample, { x: 0, y: 0, z: 0 }];
  }
  return total > 0 ? astray / total : 0;
}

/** Why the velocities of a run, whose times are in ms, cannot be those of its positions. Undefined if they can. */
export function faultOfVelocities(run: PackedRun): string | undefined {
  const ratio = 1 / (measureUnit(run) ?? 1);
  if (Math.abs(Math.log(ratio)) > Math.log(SPEED_SLACK)) {
    return `they are ${Number(ratio.toPrecision(2))} times what the positions do per second`;
  }
  const share = shareAstray(run);
  if (share <= MOST_SHARE) return undefined;
  const cause = `on ${Math.round(100 * share)}% of the way they do not point where the positions go`;
  return `${cause}. Give them in the world's axes, not the entity's own`;
}
