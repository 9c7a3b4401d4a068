import { toTable } from '../page.js';
import { figure } from '../papers/pooling.js';
import type { InstanceTiming } from './instances.js';
import { median } from './session.js';
import { NAMES, type Timing } from './timing.js';

export interface Target {
  statement: string;
  measured: string;
  isMet: boolean;
}

/** An hour counts as flat within this, as the same work varies that much from minute to minute. */
const FLAT = 1.25;
/** The smallest allocation is 12 bytes or more, so under this is the benchmark's own few numbers a frame. */
const NO_GARBAGE = 1;

const ratio = (statement: string, value: number, isMet: boolean): Target => ({
  statement,
  measured: `${value.toFixed(2)}×`,
  isMet,
});
const kilobytes = (bytes: number, decimals = 1): string => `${(bytes / 1000).toFixed(decimals)} kB`;
const whole = (count: number): string => count.toLocaleString('en');

export function speedTargets(timings: readonly Timing[]): Target[] {
  const targets = timings.flatMap(({ count, costs: { ours, reckon, lerp } }) => {
    const at = `${whole(count)} entities`;
    const [overReckon, overLerp] = [reckon.draw / ours.draw, lerp.draw / ours.draw];
    const inAll = reckon.draw / (ours.draw + ours.receive);
    return [
      ratio(`${at}: a frame at least 10× as fast as reckon`, overReckon, overReckon >= 10),
      ratio(`${at}: a frame faster than lerp`, overLerp, overLerp > 1),
      ratio(`${at}: with our receive, at least 2× as fast as reckon`, inAll, inAll >= 2),
    ];
  });
  const [some, many] = [1000, 10_000].map((size) => timings.find(({ count }) => count === size)?.costs.ours);
  if (!some || !many) return targets;
  const growth = (many.draw + many.receive) / (some.draw + some.receive);
  return [...targets, ratio('Cost per entity at 10,000 at most 1.5× that at 1,000', growth, growth <= 1.5)];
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

export const memoryTarget = (count: number, bytes: number): Target => ({
  statement: `${whole(count)} entities: under 4 kB each, besides route memory`,
  measured: kilobytes(bytes, 2),
  isMet: bytes < 4000,
});

export const sizeTargets = ({ core, ...adapters }: Record<string, number>): Target[] => [
  { statement: 'createRemotes at most 12 kB gzipped', measured: kilobytes(core), isMet: core <= 12_000 },
  ...Object.entries(adapters).map(([name, bytes]) => ({
    statement: `At most 3 kB more: ${name}`,
    measured: kilobytes(bytes - core, 2),
    isMet: bytes - core <= 3000,
  })),
];

export const targetsTable = (targets: readonly Target[]): string =>
  toTable([
    ['Target', 'Measured', 'Verdict'],
    ...targets.map(({ statement, measured, isMet }) => [statement, measured, isMet ? 'Met' : '**Missed**']),
  ]);

export const timingTable = ({ count, costs, onRoute }: Timing): string =>
  toTable([
    [
      `${whole(count)} entities, ${Math.round(100 * onRoute)}% of ours on a route`,
      'Frame (ns)',
      'Receive (ns)',
      'Error (m)',
    ],
    ...Object.entries(costs).map(([name, { draw, receive, miss }]) => [
      NAMES[name as keyof typeof NAMES],
      ...[draw, receive].map((cost) => whole(Math.round(cost))),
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
