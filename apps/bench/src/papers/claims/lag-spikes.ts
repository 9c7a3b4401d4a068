import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type RemotesOptions, straightLine } from '@ghostline/core';
import { loadTrace, measure, replay } from '@ghostline/lab';
import { type Drive, laterLapsFrom } from '../../drives.js';
import type { Claim, Evidence, Finding } from '../claim.js';
import { figure, perDataset, pool } from '../pooling.js';

const TRACE = join('links', 'cicv5g', 'rural-stalls.csv');

export const LAG_SPIKE_TARGET: Claim = {
  source: 'Route memory',
  statement: "On the rural-stalls trace, its p95 error on later laps is at most half of straight-line reckoning's.",
  isTarget: true,
  measure({ sets, dataFolder }: Evidence): Finding[] {
    if (!dataFolder || !existsSync(join(dataFolder, TRACE))) return [];
    const link = { trace: loadTrace(join(dataFolder, TRACE)) };
    const withLaterLaps = (drives: Drive[]): Drive[] => drives.filter((drive) => laterLapsFrom(drive) !== undefined);
    return perDataset(sets, withLaterLaps, (drives) => {
      const p95Of = (options: RemotesOptions): number =>
        pool(drives.map((drive) => measure(replay(drive, options, { link }), { from: laterLapsFrom(drive) }))).p95Error;
      const [ours, line] = [p95Of({}), p95Of({ predictor: straightLine() })];
      return {
        measurements: `p95 error: route memory ${figure(ours)} m, straight line ${figure(line)} m (${figure((100 * ours) / line)}%)`,
        holds: ours <= line / 2,
      };
    });
  },
};
