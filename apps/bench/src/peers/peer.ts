import type { Sample } from '../drives.js';

/** A library that draws a fixed crowd of cars. The sender's work is apart, so that it is never timed. */
export interface Peer<Packet = unknown> {
  /** What a server would send for these states, one for each car and all of one time. */
  pack(cars: readonly Sample[]): Packet;
  receive(packet: Packet, now: number): void;
  /** Writes each car's x, y and z into `out`. */
  draw(now: number, out: Float64Array): void;
}

/** Added to every time that a peer sees: both libraries give times near 0 another meaning. */
export const EPOCH = 10_000;
