import { demand, isObject } from '../../../check.js';
import { ROW } from '../../../math/hermite.js';
import { checkRows, parseSaved } from '../../../saved.js';
import type { SavedRoutes } from '../../../types/routes.js';

export const writeRoutes = (trails: number[][][]): SavedRoutes => ({
  format: 'ghostline-routes',
  version: 1,
  trails: trails.map((rows) => rows.map(([time, ...rest]) => [time - rows[0][0], ...rest])),
});

/** Checks all of the saved routes before any is used, and returns their trails. */
export function readRoutes(source: unknown): number[][][] {
  const saved = parseSaved('saved routes', source);
  demand(isObject(saved) && saved.format === 'ghostline-routes', 'saved routes', 'what routes.save() returned', saved);
  demand(saved.version === 1, 'the version of saved routes', '1 (a later one needs a later Ghostline)', saved.version);
  demand(Array.isArray(saved.trails), 'the trails of saved routes', 'an array', saved.trails);
  for (const [t, rows] of saved.trails.entries()) {
    demand(Array.isArray(rows), `saved trail ${t}`, 'an array of samples', rows);
    checkRows(rows, ROW, 'sample', `saved trail ${t}`);
  }
  return saved.trails;
}
