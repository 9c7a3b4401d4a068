export type FadeKind = 'two-way' | 'three-way';

/** One number that changes at a steady speed, after a while of going slower. Times are seconds since the last arrival. */
export class Simulation {
  start = 0;
  speed = 0;
  /** How much slower it goes at first, and for how long. */
  slowing = 0;
  slowFor = 0;

  at(t: number): number {
    return this.start + this.speed * t - this.slowing * Math.min(t, this.slowFor);
  }

  speedAt(t: number): number {
    return t < this.slowFor ? this.speed - this.slowing : this.speed;
  }

  /** Makes `t` the new zero of time. */
  advance(t: number): void {
    this.start = this.at(t);
    this.slowFor = Math.max(0, this.slowFor - t);
    if (this.slowFor === 0) this.slowing = 0;
  }

  /** Becomes a weighted mean with `other`: in place, in speed, and in the ground that is still to be lost. */
  mix(other: Simulation, share: number): void {
    const keep = 1 - share;
    const loss = keep * this.slowing * this.slowFor + share * other.slowing * other.slowFor;
    this.start = keep * this.start + share * other.start;
    this.speed = keep * this.speed + share * other.speed;
    this.slowing = keep * this.slowing + share * other.slowing;
    this.slowFor = this.slowing === 0 ? 0 : Math.max(0, loss / this.slowing);
  }
}

/** Cross-fades the simulations of the last snapshots. A two-way fade is one whose middle has no weight. */
export class Fade {
  /** As of the last `evaluate`. The oldest simulation has the rest of the weight. */
  value = 0;
  speed = 0;
  /** The simulations' mean speed, without the part of `speed` that comes from shifting weight between them. */
  pace = 0;
  newestWeight = 0;
  middleWeight = 0;
  private readonly newest = new Simulation();
  private readonly middle = new Simulation();
  private readonly oldest = new Simulation();
  private middleStart = 0;
  /** The weight gained per second, and the most that can be gained. */
  private gain = 0;
  private readonly cap: number;

  constructor(private readonly kind: FadeKind) {
    this.cap = kind === 'two-way' ? 1 : 1 / 2;
  }

  /** Forgets all but one simulation. */
  reset(only: Simulation): void {
    this.newest.mix(only, 1);
    this.middle.mix(only, 1);
    this.oldest.mix(only, 1);
    this.middleStart = 0;
    this.gain = 0;
  }

  /** Takes a simulation `t` seconds after the last. The next is due in `interval` seconds. */
  arrive(arrival: Simulation, t: number, interval: number): void {
    const { newest, middle, oldest } = this;
    this.evaluate(t);
    newest.advance(t);
    middle.advance(t);
    oldest.advance(t);
    if (this.kind === 'two-way') {
      oldest.mix(newest, this.newestWeight);
      this.gain = 1 / interval;
    } else {
      oldest.mix(middle, this.middleWeight / (1 - this.newestWeight));
      middle.mix(newest, 1);
      this.middleStart = this.newestWeight;
      this.gain = 1 / (4 * interval);
    }
    newest.mix(arrival, 1);
  }

  evaluate(t: number): void {
    const { newest, middle, oldest, gain, cap } = this;
    const gained = gain * Math.max(0, t);
    const middleCap = this.kind === 'two-way' ? 0 : cap;
    const newestWeight = Math.min(cap, gained);
    const middleWeight = Math.min(middleCap, this.middleStart + gained);
    const base = oldest.at(t);
    const newestLead = newest.at(t) - base;
    const middleLead = middle.at(t) - base;
    this.newestWeight = newestWeight;
    this.middleWeight = middleWeight;
    this.value = base + newestWeight * newestLead + middleWeight * middleLead;
    this.pace = newestWeight * newest.speedAt(t) + middleWeight * middle.speedAt(t);
    this.pace += (1 - newestWeight - middleWeight) * oldest.speedAt(t);
    this.speed = this.pace;
    if (t >= 0 && newestWeight < cap) this.speed += gain * newestLead;
    if (t >= 0 && middleWeight < middleCap) this.speed += gain * middleLead;
  }
}
