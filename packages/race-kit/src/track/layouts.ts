import type { Corner } from './outline.js';

export const TRACK_IDS = ['orchard', 'bowtie', 'quarry', 'kart'] as const;
export type TrackId = (typeof TRACK_IDS)[number];

export interface Layout {
  name: string;
  /** The whole width of the road, in metres. */
  width: number;
  corners: readonly Corner[];
}

export const LAYOUTS: Record<TrackId, Layout> = {
  // Fast and flowing: a sweeper, an S and a double-apex last corner.
  orchard: {
    name: 'Orchard Park',
    width: 15,
    corners: [
      [135, 80, 48],
      [150, -70, 30],
      [65, -85, 32],
      [15, -10, 30],
      [-60, -70, 40],
      [-150, -30, 38],
      [-130, 80, 26],
    ],
  },
  // A figure of eight: one long fast loop, and one tight and square.
  bowtie: {
    name: 'Bowtie',
    width: 14,
    corners: [
      [165, 70, 42],
      [185, -50, 55],
      [55, -85, 48],
      [-70, 75, 28],
      [-150, 60, 20],
      [-130, 0, 45],
      [-150, -70, 20],
      [-70, -70, 40],
      [20, 70, 50],
    ],
  },
  // Stop and go: a long straight into a hairpin, a switchback and a chicane.
  quarry: {
    name: 'Quarry',
    width: 13,
    corners: [
      [-150, 85, 19],
      [-150, 40, 19],
      [-45, 25, 24],
      [-95, -75, 20],
      [0, -95, 60],
      [40, -55, 22],
      [85, -80, 22],
      [150, -40, 45],
      [125, 85, 32],
    ],
  },
  // Short, for quick races.
  kart: {
    name: 'Kart Yard',
    width: 13,
    corners: [
      [75, 42, 22],
      [70, -50, 20],
      [0, -12, 30],
      [-70, -42, 21],
      [-80, 42, 25],
    ],
  },
};
