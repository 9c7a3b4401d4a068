/**
 * All the numbers of one entity, in which a flag is 0 or 1. In an object's field a number takes three times the memory
 * and lies apart from its neighbours, which a crowd pays for in every frame; and a typed array has a large header.
 */
export type State = number[];

/** The numbers that each frame reads lie together, at the start. */
export const enum Frame {
  /**
   * The instant being drawn: as given, on the clock of the entity's snapshots, less its `delay`, and as slowed by
   * silence. Code that runs in a frame hands times over through these, as V8 allocates for a fraction that is passed to
   * a function.
   */
  DrawTime,
  SenderTime,
  ShownTime,
  EasedTime,
  /** The draw time less the sender's; what is yet to be added to that; and since when. */
  Offset,
  Steering,
  SteeredFrom,
  /** When silence makes the entity slow down, settle, and go stale, on the clock of its snapshots. */
  EaseAt,
  SettleAt,
  StaleAt,
  /** How long the slowing down takes, in ms. */
  EaseMs,
  /** The moment that the pose shows, on the clock of the snapshots. */
  PoseTime,
  /** The draw time at which the newest correction began. */
  CorrectedAt,
  /** The draw time from which rotation is drawn in steps of limited speed. */
  TurnsFrom,
  /** The step of the drawn rotation: its draw time and length, and the rotations at its two ends. */
  StepAt,
  StepMs,
  StepFrom,
  StepTo = StepFrom + 4,
  /** The newest rotation sent. */
  Rotation = StepTo + 4,
  HasRotation = Rotation + 4,
  Size,
}

const initials: number[] = [];

/** Reserves numbers for one file's use, and returns the index of the first. */
export function field(size = 1, initial = 0): number {
  for (let i = 0; i < size; i++) initials.push(initial);
  return initials.length - size;
}

field(Frame.Size);
initials[Frame.Rotation + 3] = 1;

export const createState = (): State => initials.slice();

/** The draw time at which the newest snapshot took effect. */
export const CHANGED_AT = field(1, -Infinity);
