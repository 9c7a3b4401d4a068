import type { Claim } from '../claim.js';
import { CONSISTENCY_CLAIMS } from './consistency.js';
import { CONVERGENCE_CLAIMS } from './convergence.js';
import { PACKET_CLAIMS } from './packets.js';
import { RAZOR_CLAIMS } from './razor.js';
import { STALLS_TARGET } from './stalls.js';

export const CLAIMS: readonly Claim[] = [
  ...RAZOR_CLAIMS,
  ...CONVERGENCE_CLAIMS,
  STALLS_TARGET,
  ...PACKET_CLAIMS,
  ...CONSISTENCY_CLAIMS,
];
