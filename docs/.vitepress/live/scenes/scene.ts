import { type Course, straightLine } from '@ghostline/core';
import { getTrack } from '@ghostline/race-kit';
import type { GhostPlan } from '../ghost.js';
import type { Mover } from '../mover.js';
import type { Network } from '../network.js';
import type { Range } from '../ranges.js';
import type { Column } from '../scores.js';

/** The one option that a widget's reader can turn. */
export type Knob = Range & { value: number };

/** What one page's widget compares. */
export interface Scene {
  /** What the reader will see at the scene's own settings. `test/scenes.test.ts` holds it to that. */
  lookFor: string;
  /** Default: a bot's car on `TRACK`. */
  createMover?: () => Mover;
  network: Partial<Network>;
  knob?: Knob;
  columns: Column[];
  /** A line to draw on the road. */
  line?: (knob: number) => Course;
  ghosts(knob: number): GhostPlan[];
}

export const TRACK = getTrack('kart');

export const ms = (label: string, value: number, max: number): Knob => ({
  label,
  value,
  min: 20,
  max,
  step: 10,
  unit: 'ms',
});

export const metres = (label: string, value: number, max: number): Knob => ({
  label,
  value,
  min: 0.1,
  max,
  step: 0.1,
  unit: 'm',
});

export const GHOSTLINE: GhostPlan = { label: 'Ghostline' };
export const STRAIGHT_LINE: GhostPlan = { label: 'Straight line', remotes: { predictor: straightLine() } };
