/**
 * One instant on each of an entity's clocks, in ms. Each stage of a frame fills in the next field. They pass it on as
 * an object because V8 allocates for a fraction that is passed to a function.
 */
export class Instant {
  /** As the game gave it. */
  drawTime = Number.NaN;
  /** The same instant on the entity's timeline. */
  senderTime = Number.NaN;
  /** The moment to show, which a delay puts in the past. */
  shownTime = Number.NaN;
  /** The moment to predict, which silence slows to a halt. */
  easedTime = Number.NaN;
  /** How fast the last of these runs, in ms per ms of draw time. */
  rate = Number.NaN;
}
