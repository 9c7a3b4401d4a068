// Where the numbers that several files share lie in the workspace. The compiler writes these out as literals, which
// saves a fifth of the time of a snapshot.

/** A velocity, then the span of which it is the mean, in seconds from the newest snapshot, so 0 or less. */
export const enum Reading {
  From = 3,
  To,
  Size,
}

/** One earlier pass through the place where an entity is. */
export const enum Pass {
  TrailId,
  /** The slots of the matching instant, and of the lead after it. */
  Slot,
  SlotAhead,
  /** The time on the trail that matches the entity's snapshot, and the end of the trail as it then stood. */
  Match,
  End,
  /** The trail's odometer at the match. */
  Start,
  /** How many times faster than it was driven the pass is replayed. */
  Pace,
  Weight,
  /** 0 for a pass just like the entity's own, lately. */
  Mismatch,
  /** In seconds. */
  FollowedFor,
  /** About the logarithm of the entity's speed over that of the pass, lately. */
  Haste,
  Size,
}

/** How one guide stands with an entity. It begins with the usual size of two gaps in acceleration on each axis. */
export const enum Standing {
  /** When its gaps were last measured, and how often they have been. */
  MeasuredAt = 6,
  Measured,
  /** Its part in the trajectory, from 0 to 1; and its part far beyond the lead, where there are no grades to go by. */
  Share,
  FarShare,
  /** Its recent part of the error that it and plain reckoning made together: the sum, and the seconds summed. */
  Blame,
  BlameSeconds,
  Size,
}

export const enum Most {
  Passes = 6,
  Guides = 3,
}

/** The piece of trajectory that a tracker holds. It is at the start of the tracker's own array. */
export const enum Piece {
  /** The times in ms between which it holds, then the coefficients of a cubic for each axis. */
  Begins,
  Ends,
  X,
  Y = X + 4,
  Z = Y + 4,
  Size = Z + 4,
}

export const enum Now {
  /** Of the newest snapshot, in ms. The files' own numbers lie below it, so raise it if they outgrow that room. */
  Time = 64,
  /** Seconds since the snapshot before, and from this one to the middle of the time for which it will be drawn. */
  Elapsed,
  Lead,
  Speed,
  TypicalSpeed,
  /** Readings: now, one step ago, and far enough back for noise to average out. */
  Latest,
  Last = Latest + Reading.Size,
  Oldest = Last + Reading.Size,
  /** The reading from the last two positions, to set beside the velocities sent. It is from 0 if there is none. */
  Chord = Oldest + Reading.Size,
  /** The owner of the entity's trails. */
  Self = Chord + Reading.Size,
  /** Holds the index at which the passes being followed end. The most representative is first. */
  PassesEnd,
  /** Of reckoning and of the route. */
  Standings,
  Passes = Standings + 2 * Standing.Size,
  /** An entity in a crowd, with no course, keeps nothing from here on. */
  FewPassesEnd = Passes + (Most.Passes / 2) * Pass.Size,
  MostPassesEnd = Passes + Most.Passes * Pass.Size,
  CourseStanding = MostPassesEnd,
  KeptEnd = CourseStanding + Standing.Size,
  /** For this turn only: whether to spare effort, as in a crowd at a short lead; where its passes must end, and room for one that is being tried. */
  IsSparing = KeptEnd,
  PassLimit,
  SparePass,
  Size = SparePass + Pass.Size,
}

export const standingOf = (guide: number): number =>
  guide < 2 ? Now.Standings + guide * Standing.Size : Now.CourseStanding;
