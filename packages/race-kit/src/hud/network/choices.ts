import { type EntityOptions, interpolation, routeMemory, straightLine } from '@ghostline/core';
import { LINK_PRESETS, type LinkPresetName } from '@ghostline/lab/link';
import type { LinkConditions } from '../../client/types.js';

export interface Choice {
  /** Its name in a URL. */
  readonly id: string;
  readonly label: string;
}

interface PredictorChoice extends Choice {
  readonly summary: string;
  /** Without a convergence, the predictor's own is used. */
  create(): Pick<EntityOptions, 'predictor' | 'convergence'>;
}

/** The ways of drawing remote cars that the panel and the URL offer. The first is core's default. */
export const PREDICTOR_CHOICES: readonly PredictorChoice[] = [
  {
    id: 'route-memory',
    label: 'Route memory',
    summary: 'Follows routes that were driven before.',
    create: () => ({ predictor: routeMemory() }),
  },
  {
    id: 'straight-line',
    label: 'Straight line',
    summary: 'Carries on at the last known velocity.',
    create: () => ({ predictor: straightLine() }),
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

const LINK_LABELS: Record<LinkPresetName, string> = {
  lan: 'LAN',
  wifi: 'Wi-Fi',
  '4g': '4G',
  '3g': '3G',
  satellite: 'Satellite',
  gprs: 'GPRS',
};

export const LINK_CHOICES: readonly (Choice & { readonly conditions: LinkConditions })[] = Object.entries(
  LINK_LABELS,
).map(([id, label]) => {
  const { latency, jitter, loss, burstLength } = LINK_PRESETS[id as LinkPresetName];
  return { id, label, conditions: { roundTrip: 2 * latency, jitter, loss, burstLength } };
});

export interface LinkSlider {
  readonly condition: keyof LinkConditions;
  /** Its name in a URL. */
  readonly key: string;
  readonly label: string;
  /** `max` and `step` are in this unit, which is `scale` times the client's. */
  readonly unit: string;
  readonly scale: number;
  readonly max: number;
  readonly step: number;
}

export const LINK_SLIDERS: readonly LinkSlider[] = [
  { condition: 'roundTrip', key: 'rtt', label: 'Round trip', unit: 'ms', scale: 1, max: 3000, step: 10 },
  { condition: 'jitter', key: 'jitter', label: 'Jitter', unit: 'ms', scale: 1, max: 500, step: 5 },
  { condition: 'loss', key: 'loss', label: 'Loss', unit: '%', scale: 100, max: 50, step: 0.5 },
];
