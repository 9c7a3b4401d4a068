import { toTable } from '../page.js';
import { figure } from '../papers/pooling.js';
import type { InstanceTiming } from './instances.js';
import { type Cost, median } from './session.js';
import type { MeasuredSize } from './sizes.js';
import type { Timing } from './timing.js';

export interface Target {
  statement: string;
  measured: string;
  isMet: boolean;
}

/** An hour counts as flat within this, as the same work varies that much from minute to minute. */
const FLAT = 1.25;
/** The smallest allocation is 12 bytes or more, so under this is the benchmark's own few numbers a frame. */
const NO_GARBAGE = 1;
/** Larger crowds are reported, and have no target. */
const LARGEST_JUDGED = 1000;

const times = (value: number): string => `${value.toFixed(2)}×`;
const ratio = (statement: string, value: number, isMet: boolean): Target => ({
  statement,
  measured: times(value),
  isMet,
});
export const kilobytes = (bytes: number, decimals = 1): string => `${(bytes / 1000).toFixed(decimals)} kB`;
export const whole = (count: number): string => count.toLocaleString('en');

/** How many times as fast as another library Ghostline is, each with its own receive. */
const speedUp = (ours: Cost, other: Cost): number => (other.draw + other.receive) / (ours.draw + ours.receive);

export function speedTargets(timings: readonly Timing[]): Target[] {
  return timings
    .filter(({ count }) => count <= LARGEST_JUDGED)
    .flatMap(({ scene, count, costs: { ours, earlier, reckon, plainReckon } }) => {
      const at = `${whole(count)} entities, ${scene}: a frame with receive`;
      const [overReckon, overPlain] = [speedUp(ours, reckon), speedUp(ours, plainReckon)];
      const first = {
        statement: `${at} at least 2× as fast as reckon`,
        measured: `${times(overReckon)} (plain copies: ${times(overPlain)})`,
        isMet: overReckon >= 2,
      };
      if (!earlier) return [first];
      const overEarlier = speedUp(ours, earlier);
      return [first, ratio(`${at} faster than the earlier build`, overEarlier, overEarlier > 1)];
    });
}

export function hourTarget(minutes: readonly number[]): Target {
  const growth = median(minutes.slice(-10)) / median(minutes.slice(0, 10));
  return ratio(`Flat over an hour: the last ten minutes at most ${FLAT}× the first`, growth, growth <= FLAT);
}

export const garbageTargets = (garbage: Record<string, number>): Target[] =>
  Object.entries(garbage).map(([name, bytes]) => ({
    statement: `No garbage in a frame: ${name}`,
    measured: `${bytes.toFixed(1)} B per entity`,
    isMet: bytes < NO_GARBAGE,
  }));

export const sizeTargets = (sizes: readonly MeasuredSize[]): Target[] =>
  sizes.map(({ from, name, target, bytes }) => ({
    statement: `\`${name}\` of ${from} at most ${kilobytes(target, 0)} gzipped`,
    measured: kilobytes(bytes),
    isMet: bytes <= target,
  }));

export const targetsTable = (targets: readonly Target[]): string =>
  toTable([
    ['Target', 'Measured', 'Verdict'],
    ...targets.map(({ statement, measured, isMet }) => [statement, measured, isMet ? 'Met' : '**Missed**']),
  ]);

export const timingTable = ({ scene, count, costs, onRoute }: Timing): string =>
  toTable([
    [
      `${whole(count)} entities, ${scene}, ${Math.round(100 * onRoute)}% of ours on a route`,
      'Frame (ns)',
      'Receive (ns)',
      'Both, over ours',
      'Error (m)',
    ],
    ...Object.values(costs).map(({ name, draw, receive, miss }) => [
      name,
      ...[draw, receive].map((cost) => whole(Math.round(cost))),
      times(speedUp(costs.ours, { draw, receive })),
      figure(miss),
    ]),
  ]);

export const instancesTable = ({ count, rows }: InstanceTiming): string =>
  toTable([
    [`${whole(count)} instances, \`update\``, 'Frame (ms)', 'Per instance (ns)', 'Error in x (m)'],
    ...rows.map(({ name, draw, miss }) => [
      name,
      ((draw * count) / 1e6).toFixed(2),
      whole(Math.round(draw)),
      figure(miss),
    ]),
  ]);
