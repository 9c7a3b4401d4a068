import type { Sample } from '../drives.js';
import type { Peer } from '../peers/peer.js';
import { crowdAt, FRAMES_PER_TICK, INTERVAL_MS, LATENCY_MS } from './crowd.js';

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
  #time = 0;
  #drawnAt = 0;

  constructor(
    private readonly peer: Peer,
    readonly count: number,
  ) {
    this.#drawn = new Float64Array(3 * count);
  }

  /** Delivers a snapshot of every car, and draws frames until the next is due. Gives the meter's two totals. */
  tick(meter: Meter, frames = FRAMES_PER_TICK): Cost {
    const packet = this.peer.pack(crowdAt(this.count, this.#time));
    const now = this.#time + LATENCY_MS;
    this.#time += INTERVAL_MS;
    this.#drawnAt = now + ((frames - 1) * INTERVAL_MS) / FRAMES_PER_TICK;
    const start = meter();
    this.peer.receive(packet, now);
    const received = meter();
    for (let frame = 0; frame < frames; frame++)
      this.peer.draw(now + (frame * INTERVAL_MS) / FRAMES_PER_TICK, this.#drawn);
    return { draw: meter() - received, receive: received - start };
  }

  skip(ticks: number, frames = FRAMES_PER_TICK): void {
    for (let tick = 0; tick < ticks; tick++) this.tick(() => 0, frames);
  }

  /** The mean CPU time over some ticks, in ns. */
  time(ticks: number, frames = FRAMES_PER_TICK): Cost {
    const overhead = overheadOf(cpuTime);
    const cost = { draw: 0, receive: 0 };
    for (let tick = 0; tick < ticks; tick++) {
      const { draw, receive } = this.tick(cpuTime, frames);
      cost.draw += (draw - overhead) / (ticks * frames * this.count);
      cost.receive += (receive - overhead) / (ticks * FRAMES_PER_TICK * this.count);
    }
    return cost;
  }

  /** The cars as they truly were in the last frame. */
  truth(): Sample[] {
    return crowdAt(this.count, this.#drawnAt);
  }

  /** The mean distance of the drawn cars from the true ones: proof that the timed work was done. */
  miss(): number {
    const truth = this.truth();
    const drawn = this.#drawn;
    const misses = truth.map(({ position: p }, i) => Math.hypot(drawn[3 * i] - p.x, drawn[3 * i + 2] - p.z));
    return misses.reduce((sum, miss) => sum + miss, 0) / this.count;
  }
}
