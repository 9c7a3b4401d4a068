// Sets the guides' mixed forecasts against a plain straight line, which takes over as far as it has done as well.
import { power, smoothstep, uptake } from '../../math/scalar.js';
import { INDEPENDENCE, lesson, SECONDS } from './fit.js';
import { kept, work } from './workspace.js';

/** Errors are summed over this many seconds. */
const RECORD_LIFE = 20;
/** The straight line takes half when it has missed by as much as the guides, and nothing once they lead by a tenth. */
const SHARPNESS = 40;
/** Independent forecasts. Fewer may all have been made on one straight. */
const ENOUGH_EVIDENCE = 25;
/** No miss counts for more than this many times the straight line's. */
const WILD = 2;

/** The part that the straight line has earned, from 0 to 1. */
export const LINE_SHARE = kept();
const GUIDE_MISSES = kept();
const LINE_MISSES = kept();
const GRADED_FOR = kept();
const EVIDENCE = kept();

export function gradeLine(guideMiss: number, lineMiss: number): void {
  if (!(guideMiss + lineMiss < Infinity)) return;
  const seconds = lesson[SECONDS];
  const keep = 1 - uptake(seconds, RECORD_LIFE);
  work[GRADED_FOR] = work[GRADED_FOR] * keep + seconds;
  work[LINE_MISSES] = work[LINE_MISSES] * keep + lineMiss * seconds;
  // One wild forecast, as from a faulty first velocity, must not bench the guides for long.
  const most = WILD * Math.max(lineMiss, work[LINE_MISSES] / work[GRADED_FOR]);
  work[GUIDE_MISSES] = work[GUIDE_MISSES] * keep + Math.min(guideMiss, most) * seconds;
  work[EVIDENCE] += lesson[INDEPENDENCE];
  work[LINE_SHARE] =
    smoothstep(work[EVIDENCE] / ENOUGH_EVIDENCE) / (1 + power(work[LINE_MISSES] / work[GUIDE_MISSES], SHARPNESS)) || 0;
}
