/** Every simulation steps this many seconds at a time, in metres with y up. */
export const TICK = 1 / 60;

export class Body {
  x = 0;
  y = 0;
  z = 0;
  vx = 0;
  vy = 0;
  vz = 0;

  get groundSpeed(): number {
    return Math.sqrt(this.vx * this.vx + this.vz * this.vz);
  }

  head(angle: number, speed: number): void {
    this.vx = speed * Math.cos(angle);
    this.vz = speed * Math.sin(angle);
  }

  push(angle: number, speed: number): void {
    this.vx += speed * Math.cos(angle);
    this.vz += speed * Math.sin(angle);
  }

  /** Keeps that share of its speed over the ground. */
  slow(share: number): void {
    this.vx *= share;
    this.vz *= share;
  }

  move(): void {
    this.x += this.vx * TICK;
    this.y += this.vy * TICK;
    this.z += this.vz * TICK;
  }

  bearingOf({ x, z }: Place): number {
    return Math.atan2(z - this.z, x - this.x);
  }

  rangeOf({ x, z }: Place): number {
    return Math.sqrt((x - this.x) ** 2 + (z - this.z) ** 2);
  }
}

export interface Place {
  x: number;
  z: number;
}

/** Yields the same body after each tick, for ever. */
export type Simulation = Generator<Body, never>;

export const clamp = (x: number, limit: number): number => Math.max(-limit, Math.min(x, limit));
export const wrapAngle = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** One tick of moving towards `target` at no more than `perSecond`. */
export const approach = (value: number, target: number, perSecond: number): number =>
  value + clamp(target - value, perSecond * TICK);

/** One tick of following `target` with a lag of so many seconds. */
export const ease = (value: number, target: number, seconds: number): number =>
  value + (target - value) * Math.min(1, TICK / seconds);
