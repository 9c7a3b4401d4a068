import type { Claim } from '../claim.js';
import { CONSISTENCY_CLAIMS } from './consistency.js';
import { CONVERGENCE_CLAIMS } from './convergence.js';
import { LAG_SPIKE_TARGET } from './lag-spikes.js';
import { PACKET_CLAIMS } from './packets.js';
import { RAZOR_CLAIMS } from './razor.js';

export const CLAIMS: readonly Claim[] = [
  ...RAZOR_CLAIMS,
  ...CONVERGENCE_CLAIMS,
  LAG_SPIKE_TARGET,
  ...PACKET_CLAIMS,
  ...CONSISTENCY_CLAIMS,
];
