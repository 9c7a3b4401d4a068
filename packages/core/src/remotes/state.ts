import { createLayout } from '../layout.js';

/** All the numbers of one entity. Each file reserves its own, and a flag is 0 or 1. */
export type State = Float64Array;

export const [field, createState] = createLayout();

/*
 * The instant being drawn: as given, on the clock of the entity's snapshots, and as slowed by silence. Code that runs
 * in a frame hands times over through these, as V8 allocates for a fraction that is passed to a function.
 */
export const DRAW_TIME = field();
export const SENDER_TIME = field();
export const EASED_TIME = field();
/** The newest rotation sent, and whether there has been one. */
export const ROTATION = field(3);
field(1, 1);
export const HAS_ROTATION = field();
/** The draw time at which the newest snapshot took effect. */
export const CHANGED_AT = field(1, -Infinity);
