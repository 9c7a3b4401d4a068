import type { Snapshot } from '@ghostline/core';

export const SPEED = 10;
export const LATENCY = 300;

/** The shared clock, in ms. */
export const clock = { time: 0, now: (): number => clock.time };

/** Drives a rival along x for two seconds. Its newest snapshot ends 3 units behind it, at 17. */
export function drive(receive: (snapshot: Snapshot) => void, frame: () => void): void {
  for (let time = 0; time <= 2000; time += 20) {
    clock.time = time;
    const sentAt = time - LATENCY;
    if (sentAt >= 0 && sentAt % 100 === 0) receive({ time: sentAt, position: [(SPEED * sentAt) / 1000, 0, 0] });
    frame();
  }
}

export function report(x: number): void {
  document.title = `drawn at ${x}`;
}
