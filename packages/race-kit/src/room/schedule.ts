import type { Rules } from '../sim/racer.js';
import { ticksIn } from '../sim/ticks.js';

/** How long the rest of the field has, once the winner is home. */
export const FINISH_WINDOW = ticksIn(25);
/** Longer than a car may wait for inputs, so that a finish that is heard of late is still shown. */
const RESULTS = ticksIn(8);

export const restartTickOf = ({ endTick }: Rules): number | null => (endTick === null ? null : endTick + RESULTS);
