import * as core from '@ghostline/core';
import { createCharacter } from '../character.js';
import type { GhostPlan } from '../ghost.js';
import { chasingViewer, remotesViewer } from '../viewers.js';
import { ms, type Scene } from './scene.js';

/** Sparse snapshots and a straight-line predictor make corrections large enough to see. */
const network = { latency: 200, rate: 2 };

const smoothed = (label: string, convergence: core.Convergence | false): GhostPlan => ({
  label,
  remotes: { predictor: core.straightLine(), convergence },
});
const RAW = smoothed('No smoothing', false);
const spline = (duration: number): GhostPlan => smoothed('Cubic spline', core.cubicSpline({ duration }));
const linear = (duration: number): GhostPlan => smoothed('Linear', core.linear({ duration }));

export const CONVERGENCE_SCENES = {
  adaptive: {
    lookFor: 'Both smooth Ghostline’s prediction of a character. Adaptive corrects sooner; the spring is calmer.',
    createMover: createCharacter,
    network: { latency: 100, jitter: 20 },
    columns: ['meanError', 'roughness', 'jolt'],
    ghosts: () => [
      { label: 'Adaptive (the default)' },
      { label: 'Spring', remotes: { convergence: core.spring() } },
      { label: 'No smoothing', remotes: { convergence: false } },
    ],
  },
  spring: {
    lookFor: 'The raw straight-line prediction jumps at each snapshot. The spring bends after it, with more error.',
    network,
    knob: ms('response', 150, 600),
    columns: ['meanError', 'jolt'],
    ghosts: (response) => [smoothed('Spring', core.spring({ response })), RAW],
  },
  exponential: {
    lookFor:
      'Both smooth the same straight-line prediction, equally fast. Only the lerp falls behind on the straights.',
    network,
    knob: ms('response', 100, 600),
    columns: ['meanError', 'jolt'],
    ghosts: (response) => [
      smoothed('Exponential', core.exponential({ response })),
      { label: 'Lerp in each frame', createViewer: () => chasingViewer(remotesViewer(RAW.remotes), response) },
      RAW,
    ],
  },
  linear: {
    lookFor: 'The raw straight-line prediction jumps. Linear does not, but its trail has a kink at each snapshot.',
    network,
    knob: ms('duration', 500, 2000),
    columns: ['meanError', 'jolt'],
    ghosts: (duration) => [linear(duration), RAW],
  },
  'cubic-spline': {
    lookFor: 'Both smooth the same straight-line prediction. The spline’s trail curves where the linear one has kinks.',
    network,
    knob: ms('duration', 500, 2000),
    columns: ['meanError', 'jolt'],
    ghosts: (duration) => [spline(duration), linear(duration)],
  },
  'velocity-blending': {
    lookFor: 'It hides the jumps of the raw straight-line prediction, as a spline does, but with sharper jolts.',
    network,
    knob: ms('duration', 500, 2000),
    columns: ['meanError', 'jolt'],
    ghosts: (duration) => [smoothed('Velocity blending', core.velocityBlending({ duration })), spline(duration), RAW],
  },
  sigmoid: {
    lookFor: 'Both hide the jumps of the raw straight-line prediction. At the paper’s duration, the car runs far wide.',
    network,
    knob: ms('duration', 500, 2500),
    columns: ['meanError', 'jolt'],
    ghosts: (duration) => [
      smoothed('Sigmoid', core.sigmoid({ duration })),
      smoothed('At 2,133 ms', core.sigmoid()),
      RAW,
    ],
  },
} satisfies Record<string, Scene>;
