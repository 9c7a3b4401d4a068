/**
 * Relates arrival times to draw times. Where a game draws at the present, a snapshot takes effect when it arrives,
 * whatever the frame rate. Where it draws ahead or behind, it takes effect as far ahead or behind, from the last frame.
 */
export class DrawTimeline {
  drawTime = -Infinity;
  arrivedAt = -Infinity;
  private lead = 0;
  private drewSinceArrival = false;

  /** The latest moment known, on the clock of arrivals. */
  get now(): number {
    return Math.max(this.arrivedAt, this.drawTime - Math.max(0, this.lead));
  }

  draw(drawTime: number): void {
    if (!this.drewSinceArrival || drawTime < this.drawTime) this.lead = Math.min(0, drawTime - this.arrivedAt);
    this.drawTime = drawTime;
    this.drewSinceArrival = true;
  }

  /** Returns the draw time at which a snapshot takes effect. */
  arrive(arrivedAt: number): number {
    if (this.drewSinceArrival && this.drawTime > arrivedAt) this.lead = this.drawTime - arrivedAt;
    this.arrivedAt = arrivedAt;
    this.drewSinceArrival = false;
    return Math.max(this.drawTime, arrivedAt + this.lead);
  }
}
