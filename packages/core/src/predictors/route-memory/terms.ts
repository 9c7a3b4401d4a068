/** Axes: along the guide, across it, and out of the plane in which the entity turns. */
export const ALONG = 0;
export const ACROSS = 1;
export const AXES = 3;

/**
 * A forecast is its guide's position plus, on each axis, a weighted sum of these terms. Most come from a gap between
 * the entity and its guide.
 */
export const VELOCITY = 0;
/** The gap in acceleration over the last step, and over the last few. */
export const ACCELERATION = 1;
export const TREND = 2;
/** What the positions say of the velocity that the velocities sent do not. */
export const CHORD = 3;
/** Along: a steady share of the speed. Else: the gap in position, kept and not closed. */
export const OFFSET = 4;
/** The gap that has lasted some seconds: in speed along, else in position. */
export const HABIT = 5;
/** The part of the velocity gap that is only the guide's next move, made early. It must not count twice. */
export const EARLY = 6;
/** Along: the speed now spent sideways, regained on straightening up. Else: the guide's last move, made late. */
export const LATE = 7;
/** Along only: the ground gained by being on the inside of a bend. */
export const INSIDE = 8;
/** The rest are the guide's own variants. */
export const FIRST_VARIANT = 9;
export const VARIANTS = 3;
export const TERMS = FIRST_VARIANT + VARIANTS;

/** One number per term, from a list of those that are not `rest`. */
export const byTerm = (given: Readonly<Record<number, number>>, rest = 0): number[] =>
  Array.from({ length: TERMS }, (_, term) => given[term] ?? rest);

/** How far each weight may be from its prior, as a standard deviation, for a guide that is only a rough idea. */
export const LOOSE_DOUBTS = byTerm({ [VELOCITY]: 0.4, [ACCELERATION]: 0.6, [TREND]: 0.5, [CHORD]: 1 }, 0.3);
