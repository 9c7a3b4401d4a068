/**
 * Relates arrival times to draw times. Where a game draws at the present, a snapshot takes effect when it arrives,
 * whatever the frame rate. Where it draws ahead or behind, it takes effect as far ahead or behind.
 */
export class DrawTimeline {
  drawTime = -Infinity;
  arrivedAt = -Infinity;
  /**
   * How far draw times run ahead of arrivals. A frame after an arrival bounds it from above, and an arrival after a
   * frame from below. It moves only when a bound forces it to, so frames that are missed change nothing.
   */
  #lead = 0;

  /** The latest moment known, on the clock of arrivals. */
  get now(): number {
    return Math.max(this.arrivedAt, this.drawTime - this.#lead);
  }

  draw(drawTime: number): void {
    this.#lead = Math.min(this.#lead, drawTime - this.arrivedAt);
    this.drawTime = drawTime;
  }

  /** Returns the draw time at which a snapshot takes effect. */
  arrive(arrivedAt: number): number {
    this.#lead = Math.max(this.#lead, this.drawTime - arrivedAt);
    this.arrivedAt = arrivedAt;
    return Math.max(this.drawTime, arrivedAt + this.#lead);
  }
}
