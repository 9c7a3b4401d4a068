import {
  cubicSpline,
  deadReckoning,
  type EntityOptions,
  exponential,
  interpolation,
  linear,
  razor,
  routeMemory,
  sigmoid,
  spring,
  straightLine,
  velocityBlending,
} from '@ghostline/core';
import { LINK_PRESETS, type LinkPresetName } from '@ghostline/core/internal/link';
import { LINK_LABELS, type Slider } from '@ghostline/inspector/internal/widgets';
import type { LinkConditions } from '../../client/types.js';

export interface Choice {
  /** Its name in a URL. */
  readonly id: string;
  readonly label: string;
}

export interface DrawingChoice extends Choice {
  readonly summary: string;
  /** Listed only while the panel's Advanced switch is on. */
  readonly isAdvanced?: boolean;
  /** Without a convergence, the predictor's own is used. */
  create(): Pick<EntityOptions, 'predictor' | 'convergence'>;
}

/** The ways of drawing remote cars that the panel and the URL offer. The first is core's default. */
export const PREDICTOR_CHOICES: readonly DrawingChoice[] = [
  {
    id: 'route-memory',
    label: 'Ghostline',
    summary: 'Knows how cars move, and follows routes that were driven before.',
    create: () => ({ predictor: routeMemory() }),
  },
  {
    id: 'razor',
    label: 'Razor, three-way',
    isAdvanced: true,
    summary: 'Runs along the ideal line, fading between the last three snapshots.',
    create: () => ({ predictor: razor() }),
  },
  {
    id: 'razor-two-way',
    label: 'Razor, two-way',
    isAdvanced: true,
    summary: 'Runs along the ideal line, fading between the last two snapshots.',
    create: () => ({ predictor: razor({ fade: 'two-way' }) }),
  },
  {
    id: 'razor-centre',
    label: 'Razor, centre line',
    isAdvanced: true,
    summary: 'Runs along the middle of the road.',
    create: () => ({ predictor: razor({ line: 'centre' }) }),
  },
  {
    id: 'straight-line',
    label: 'Straight line',
    summary: 'Carries on at the last known velocity.',
    create: () => ({ predictor: straightLine() }),
  },
  {
    id: 'dis-4',
    label: 'DIS 4, parabola',
    isAdvanced: true,
    summary: 'Carries on at the last known acceleration and spin.',
    create: () => ({ predictor: deadReckoning({ algorithm: 4 }) }),
  },
  {
    id: 'dis-7',
    label: 'DIS 7, arc',
    isAdvanced: true,
    summary: 'Carries on at the last known speed and rate of turn.',
    create: () => ({ predictor: deadReckoning({ algorithm: 7 }) }),
  },
  {
    id: 'dis-8',
    label: 'DIS 8, spiral',
    isAdvanced: true,
    summary: 'Carries on turning, and speeding up or slowing down.',
    create: () => ({ predictor: deadReckoning({ algorithm: 8 }) }),
  },
  {
    id: 'interpolation',
    label: 'Interpolation',
    summary: 'Draws cars smoothly, but in the past.',
    create: () => ({ predictor: interpolation() }),
  },
  {
    id: 'none',
    label: 'None',
    summary: 'Draws each snapshot as it arrives.',
    create: () => ({ predictor: false, convergence: false }),
  },
];

/** The ways of hiding corrections. The first leaves that to the predictor. */
export const CONVERGENCE_CHOICES: readonly DrawingChoice[] = [
  {
    id: 'default',
    label: 'Predictor’s own',
    summary: '',
    create: () => ({}),
  },
  {
    id: 'spring',
    label: 'Spring',
    summary: 'Corrects with no jump in position or velocity.',
    create: () => ({ convergence: spring() }),
  },
  {
    id: 'linear',
    label: 'Linear',
    summary: 'Heads straight for where the car will be.',
    create: () => ({ convergence: linear() }),
  },
  {
    id: 'cubic-spline',
    label: 'Cubic spline',
    summary: 'Curves to where the car will be.',
    create: () => ({ convergence: cubicSpline() }),
  },
  {
    id: 'velocity-blending',
    label: 'Velocity blending',
    summary: 'Fades from the old course and speed to the new.',
    create: () => ({ convergence: velocityBlending() }),
  },
  {
    id: 'exponential',
    label: 'Exponential',
    summary: 'Lets each correction die away.',
    create: () => ({ convergence: exponential() }),
  },
  {
    id: 'sigmoid',
    label: 'Sigmoid',
    summary: 'Hands over from the old prediction in 2.1 s.',
    create: () => ({ convergence: sigmoid() }),
  },
  {
    id: 'sigmoid-speed',
    label: 'Sigmoid, by speed',
    summary: 'Hands over from the old prediction in 20 m.',
    create: () => ({ convergence: sigmoid({ distance: 20 }) }),
  },
  {
    id: 'none',
    label: 'None',
    summary: 'Jumps to each new prediction.',
    create: () => ({ convergence: false }),
  },
];

export const LINK_CHOICES: readonly (Choice & { readonly conditions: LinkConditions })[] = Object.entries(
  LINK_LABELS,
).map(([id, label]) => {
  const { latency, jitter, loss, burstLength } = LINK_PRESETS[id as LinkPresetName];
  return { id, label, conditions: { roundTrip: 2 * latency, jitter, loss, burstLength } };
});

export interface LinkSlider extends Slider<keyof LinkConditions> {
  /** Its name in a URL. */
  readonly key: string;
}

export const LINK_SLIDERS: readonly LinkSlider[] = [
  { condition: 'roundTrip', key: 'rtt', label: 'Round trip', unit: 'ms', scale: 1, max: 3000, step: 10 },
  { condition: 'jitter', key: 'jitter', label: 'Jitter', unit: 'ms', scale: 1, max: 500, step: 5 },
  { condition: 'loss', key: 'loss', label: 'Loss', unit: '%', scale: 100, max: 50, step: 0.5 },
];
