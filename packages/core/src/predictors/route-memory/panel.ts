import type { SnapshotHistory } from '../../remotes/history.js';
import type { Fit } from './fit.js';
import type { Guide } from './guide.js';
import { Most } from './places.js';
import type { School } from './school.js';

/** The guides of one entity. The first is plain reckoning, which always fits. */
export interface Panel {
  readonly history: SnapshotHistory;
  readonly guides: readonly Guide[];
  readonly school: School;
  /** An entity that waits for a seat in the route memory has none, and goes by the school's weights. */
  readonly studies: Studies | undefined;
}

/** What it takes to fit the guides' weights to an entity: a fit for each guide, and room for more notes. */
export interface Studies {
  readonly fits: readonly Fit[];
  readonly notes: Float64Array;
}

/** How well each guide fits the newest snapshot, from 0 to 1. */
export const fitness = new Float64Array(Most.Guides);
