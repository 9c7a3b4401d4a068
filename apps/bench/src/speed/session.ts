import type { Sample } from '../drives.js';
import type { Peer } from '../peers/peer.js';
import { crowdAt, framesPerTick, type Scene } from './scenes.js';

/** For each entity in each frame, in the meter's unit. */
export interface Cost {
  draw: number;
  receive: number;
}

/** A running total, such as of time or of bytes. */
export type Meter = () => number;

/** This process's time on the CPU, in ns, with its garbage collector's. Other programs disturb it less than the wall's. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

export const median = (values: readonly number[]): number => Float64Array.from(values).sort()[values.length >> 1];

/** What a meter adds to one reading by being read. */
export const overheadOf = (meter: Meter): number => median(Array.from({ length: 501 }, () => -meter() + meter()));

/** One library drawing one crowd, a tick at a time. */
export class Session {
  readonly #drawn: Float64Array;
  readonly #frames: number;
  #time = 0;
  #drawnAt = 0;

  constructor(
    private readonly peer: Peer,
    private readonly scene: Scene,
    readonly count: number,
  ) {
    this.#drawn = new Float64Array(3 * count);
    this.#frames = framesPerTick(scene);
  }

  /** Delivers a snapshot of every car, and draws frames until the next is due. Gives the meter's two totals. */
  tick(meter: Meter, frames = this.#frames): Cost {
    const packet = this.peer.pack(crowdAt(this.scene, this.count, this.#time));
    const now = this.#time + this.scene.latency;
    this.#time += this.scene.interval;
    this.#drawnAt = now + ((frames - 1) * this.scene.interval) / this.#frames;
    const start = meter();
    this.peer.receive(packet, now);
    const received = meter();
    for (let frame = 0; frame < frames; frame++)
      this.peer.draw(now + (frame * this.scene.interval) / this.#frames, this.#drawn);
    return { draw: meter() - received, receive: received - start };
  }

  skip(ticks: number, frames = this.#frames): void {
    for (let tick = 0; tick < ticks; tick++) this.tick(() => 0, frames);
  }

  /** The mean CPU time over some ticks, in ns. */
  time(ticks: number, frames = this.#frames): Cost {
    const overhead = overheadOf(cpuTime);
    const cost = { draw: 0, receive: 0 };
    for (let tick = 0; tick < ticks; tick++) {
      const { draw, receive } = this.tick(cpuTime, frames);
      cost.draw += (draw - overhead) / (ticks * frames * this.count);
      cost.receive += (receive - overhead) / (ticks * this.#frames * this.count);
    }
    return cost;
  }

  /** The cars as they truly were in the last frame. */
  truth(): Sample[] {
    return crowdAt(this.scene, this.count, this.#drawnAt);
  }

  /** The mean distance of the drawn cars from the true ones: proof that the timed work was done. */
  miss(): number {
    const truth = this.truth();
    const drawn = this.#drawn;
    const misses = truth.map(({ position: p }, i) => Math.hypot(drawn[3 * i] - p.x, drawn[3 * i + 2] - p.z));
    return misses.reduce((sum, miss) => sum + miss, 0) / this.count;
  }
}
