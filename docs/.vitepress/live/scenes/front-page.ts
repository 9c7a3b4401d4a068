// The ghosts get the same snapshots and the same clock, and none is told the level.
import { character, linear, straightLine } from '@ghostline/core';
import { createCar } from '../car.js';
import { createCharacter } from '../character.js';
import type { GhostPlan } from '../ghost.js';
import { lerpViewer } from '../viewers.js';
import { GHOSTLINE, type Scene, TRACK } from './scene.js';

const network = { latency: 100, jitter: 20 };
const LERP: GhostPlan = { label: 'Lerp', createViewer: lerpViewer };

/** Here `linear()` gives it less error than the default spring does, at about the same roughness. */
const STRAIGHT_LINE: GhostPlan = {
  label: 'Straight line',
  remotes: { predictor: straightLine(), convergence: linear() },
};

export const FRONT_PAGE_SCENES = {
  car: {
    lookFor:
      'A car. The lerp trails, and the straight line runs wide in corners. Raise the latency: Ghostline holds the road.',
    // The rookie's laps differ, as a person's do. The ace's would flatter Ghostline.
    createMover: () => createCar(TRACK, 'rookie'),
    network,
    columns: ['meanError', 'roughness'],
    ghosts: () => [GHOSTLINE, LERP, STRAIGHT_LINE],
  },
  character: {
    lookFor:
      'A character. The straight line sinks into the ground. Ghostline is nearest, but overshoots stops and ledges; a delay calms it.',
    createMover: createCharacter,
    network,
    columns: ['meanError', 'roughness'],
    ghosts: () => [
      { ...GHOSTLINE, remotes: character() },
      LERP,
      STRAIGHT_LINE,
      { label: "Ghostline, delay: 'auto'", remotes: { ...character(), delay: 'auto' } },
    ],
  },
} satisfies Record<string, Scene>;
