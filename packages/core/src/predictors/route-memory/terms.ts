/**
 * A forecast is its guide's position plus a weighted sum of these terms on each of three axes: along the guide, across
 * it, and out of the plane in which the entity turns. Most come from a gap between the entity and its guide. In a
 * table, a term's number is where its three axes begin.
 */
export const enum Term {
  Velocity = 0,
  /** The gap in acceleration over the last step, and over the last few. */
  Acceleration = 3,
  Trend = 6,
  /** What the positions say of the velocity that the velocities sent do not. */
  Chord = 9,
  /** Along: a steady share of the speed. Else: the gap in position, kept and not closed. */
  Offset = 12,
  /** The part of the velocity gap that is only the guide's next move, made early. It must not count twice. */
  Early = 15,
  /** Along only: the speed now spent sideways, which is regained on straightening up. */
  Sideways = 18,
  /** Along only: the ground gained by being on the inside of a bend. */
  Inside = 21,
  /** The rest are the guide's own variants, of which it may have three. */
  Variants = 24,
}

export const enum Table {
  Size = 33,
  /** What follows the table in `terms`: the weighted sum on each axis. */
  Sums = Size,
  /** And in `gaps`: the guide's speed at the snapshot, and the angle through which it turns in its next move. */
  GuideSpeed = Size,
  FirstTurn,
}

/** The gaps between the entity and the guide last measured. */
export const gaps = new Float64Array(Table.Size + 2);
/** The workings of the latest forecast. */
export const terms = new Float64Array(Table.Size + 3);

/** A table from the terms that are not `rest`. Each has one number for all axes, or one for each. */
export const byTerm = (given: Readonly<Record<number, number | number[]>>, rest = 0): Float32Array =>
  new Float32Array(Table.Size).map((_, at) => {
    const term = given[at - (at % 3)] ?? rest;
    return typeof term === 'number' ? term : (term[at % 3] ?? rest);
  });

/** How far each weight may be from its prior, as a standard deviation, for a guide that is only a rough idea. */
export const LOOSE_DOUBTS = byTerm(
  { [Term.Velocity]: 0.4, [Term.Acceleration]: 0.6, [Term.Trend]: 0.5, [Term.Chord]: 1 },
  0.3,
);
