import { type DeadReckoningOptions, deadReckoning, idealLine, interpolation, razor } from '@ghostline/core';
import { GHOSTLINE, metres, ms, type Scene, STRAIGHT_LINE, TRACK } from './scene.js';

const { course } = TRACK;

export const PREDICTOR_SCENES = {
  'route-memory': {
    lookFor:
      'The straight line flies off at each corner. Ghostline has no map, but has learned the route, and holds it.',
    network: { latency: 2000 },
    columns: ['meanError', 'offCourse', 'roughness'],
    ghosts: () => [GHOSTLINE, STRAIGHT_LINE],
  },
  'dead-reckoning': {
    lookFor: 'Whichever algorithm you choose from 2 to 9, it leaves the road at corners. Algorithm 1 only trails.',
    network: { latency: 1000 },
    knob: { label: 'algorithm', value: 2, min: 1, max: 9, step: 1, unit: '' },
    columns: ['meanError', 'offCourse', 'roughness'],
    ghosts: (number) => {
      const algorithm = number as DeadReckoningOptions['algorithm'];
      return [{ label: `DIS ${algorithm}`, remotes: { predictor: deadReckoning({ algorithm }) } }, GHOSTLINE];
    },
  },
  razor: {
    lookFor: 'Razor is given the course and stays on the road, though early or late. The straight line flies off.',
    network: { latency: 1500, rate: 2 },
    columns: ['meanError', 'offCourse', 'roughness'],
    ghosts: () => [{ label: 'Razor', remotes: { course, predictor: razor() } }, STRAIGHT_LINE],
  },
  'ideal-line': {
    lookFor: 'The thin line is the racing line. It cuts each corner, as the real car does; the centre line does not.',
    network: { latency: 200 },
    knob: metres('margin', 1.3, 6),
    columns: ['meanError', 'roughness'],
    line: (margin) => idealLine(course, { margin }),
    ghosts: (margin) => [
      {
        label: 'Razor, racing line',
        remotes: { course, predictor: razor({ line: idealLine(course, { margin }), variation: 0 }) },
      },
      { label: 'Razor, centre line', remotes: { course, predictor: razor({ line: 'centre', variation: 0 }) } },
    ],
  },
  interpolation: {
    lookFor: 'Both follow the true path, but late. The adaptive delay finds a shorter buffer by itself.',
    network: { latency: 150, jitter: 50 },
    // The page's rule: the latency, the jitter and two intervals.
    knob: ms('delay', 400, 1500),
    columns: ['meanError', 'roughness'],
    ghosts: (delay) => [
      { label: 'Fixed delay', remotes: { predictor: interpolation({ delay }) } },
      { label: 'Adaptive delay', remotes: { predictor: interpolation() } },
    ],
  },
} satisfies Record<string, Scene>;
