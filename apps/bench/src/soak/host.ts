// The race server in a process of its own, so that the players' work is in neither its ticks nor its heap.
import { createHistogram } from 'node:perf_hooks';
import { startServer } from '@ghostline/race-server';
import { settledMemory } from '../heap.js';

export interface HostReport {
  port: number;
  /** In bytes, after a full collection. */
  heap: number;
  /** The wakes since the last report. A late one runs several ticks. */
  ticks: number;
  /** The CPU time used since the last report, in ms. */
  busy: number;
  /** How late those wakes ended, in ms. */
  lateness: { median: number; p99: number; most: number };
}

const microseconds = createHistogram();
/** The ms that a report's own collection took. They are not held against the next tick. */
let excused = 0;
let usage = process.cpuUsage();

function onTick(lateness: number): void {
  microseconds.record(Math.max(1, Math.round(1000 * (lateness - excused))));
  excused = 0;
}

const server = await startServer({ port: 0, maxRooms: Number(process.argv[2]), onTick });

function report(): void {
  const [median, p99, most] = [50, 99, 100].map((share) => microseconds.percentile(share) / 1000);
  const { count: ticks } = microseconds;
  microseconds.reset();
  const { user, system } = process.cpuUsage(usage);
  const start = performance.now();
  const heap = settledMemory();
  excused += performance.now() - start;
  usage = process.cpuUsage();
  const busy = (user + system) / 1000;
  process.send?.({ port: server.port, heap, ticks, busy, lateness: { median, p99, most } } satisfies HostReport);
}

process.on('message', report).on('disconnect', () => void server.close());
report();
