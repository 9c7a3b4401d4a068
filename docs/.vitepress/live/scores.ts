import type { Vec3 } from '@ghostline/core';
import { type Measures, measure } from '@ghostline/lab/replay';
import type { Ghost } from './ghost.js';
import type { Simulation } from './simulation.js';

/** One ghost's last 10 s. A number is missing while there is too little to measure. */
export interface Score extends Partial<Measures> {
  label: string;
  /** The share of snapshots that came too late to be used. */
  late?: number;
  /** The mean distance from what the sender's own screen shows. */
  gap?: number;
}

const metres = (value: number): string => `${value.toFixed(2)} m`;
const percent = (value: number): string => `${Math.round(100 * value)}%`;
const plain = (value: number): string => value.toFixed(value < 100 ? 1 : 0);

/** The scores that a widget's table can show. */
export const COLUMNS = {
  meanError: { title: 'Error', format: metres, meaning: 'the mean distance from the true position' },
  roughness: { title: 'Roughness', format: plain, meaning: '1 is as smooth as the real thing' },
  jolt: { title: 'Jolt', format: plain, meaning: 'the worst acceleration, over the real worst' },
  offCourse: { title: 'Off road', format: percent, meaning: 'the share of frames' },
  packetsPerSecond: { title: 'Packets/s', format: plain, meaning: '' },
  bytesPerSecond: { title: 'Bytes/s', format: plain, meaning: '' },
  gap: { title: 'Gap', format: metres, meaning: 'the mean distance from what the driver sees' },
  late: { title: 'Late', format: percent, meaning: 'messages discarded' },
} satisfies Partial<Record<keyof Score, unknown>>;
export type Column = keyof typeof COLUMNS;

const FEWEST_FRAMES = 60;

const distance = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const mean = (values: number[]): number | undefined =>
  values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : undefined;

function gapOf({ frames, plan: { senderSees } }: Ghost, ghosts: Ghost[]): number | undefined {
  const seen = new Map(senderSees === undefined ? [] : ghosts[senderSees].frames.map((one) => [one.time, one.drawn]));
  return mean(frames.map(({ time, drawn, truth }) => distance(drawn, seen.get(time) ?? truth)));
}

export function scoresOf({ ghosts, mover }: Simulation): Score[] {
  return ghosts.map((ghost) => {
    const { plan, frames, packets, arrivals } = ghost;
    const hasEnough = frames.filter((frame) => !frame.teleporting).length >= FEWEST_FRAMES;
    return {
      ...(hasEnough && measure({ frames, packets }, { from: frames[0].time, course: mover.level.course })),
      label: plan.label,
      late: mean(arrivals.map(({ isLate }) => Number(isLate))),
      gap: gapOf(ghost, ghosts),
    };
  });
}
