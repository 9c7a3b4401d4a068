// The tables of the manual, which set Ghostline beside its peers. Those of `report.ts` are for work on Ghostline.
import { toTable } from '../page.js';
import type { Memory } from './memory.js';
import { kilobytes, whole } from './report.js';
import type { Cost } from './session.js';
import type { Downloads, MeasuredSize } from './sizes.js';
import type { Timing } from './timing.js';

const LIBRARIES = ['Ghostline', 'Colyseus reckon', 'Ghostline interpolator', 'Colyseus lerp', 'geckos'];

/** A frame with its share of receiving, for the fastest of a library's set-ups. */
const leastTotal = (...costs: Cost[]): string =>
  whole(Math.round(Math.min(...costs.map(({ draw, receive }) => draw + receive))));

export const totalsTable = (timings: readonly Timing[]): string =>
  toTable([
    ['ns per entity per frame', ...LIBRARIES],
    ...timings.map(({ scene, count, costs }) => [
      `${whole(count)} entities, ${scene}`,
      leastTotal(costs.ours),
      leastTotal(costs.reckon, costs.plainReckon),
      ...[costs.interpolator, costs.lerp, costs.geckos].map((cost) => leastTotal(cost)),
    ]),
  ]);

export function footprintTable(downloads: Downloads, memory: Memory): string {
  const row = (bytes: number[]): string[] => bytes.map((count) => kilobytes(count));
  const { ours, colyseus, interpolator, geckos } = downloads;
  return toTable([
    ['Size', ...LIBRARIES],
    ['Download, gzipped', ...row([ours, colyseus, interpolator, colyseus, geckos])],
    ['Memory per entity', ...row([memory.ours, memory.reckon, memory.interpolator, memory.lerp, memory.geckos])],
  ]);
}

/** The imports that `footprintTable` does not have. */
export const importsTable = (sizes: readonly MeasuredSize[]): string =>
  toTable([
    ['Import', 'Download, gzipped'],
    ...sizes
      .filter(({ name }) => !['createRemotes', 'createInterpolator'].includes(name))
      .map(({ from, name, bytes }) => [`\`${name}\` of ${from}`, kilobytes(bytes)]),
  ]);
