import type { Claim } from '../claim.js';
import { CONVERGENCE_CLAIMS } from './convergence.js';
import { RAZOR_CLAIMS } from './razor.js';
import { STALLS_TARGET } from './stalls.js';

export const CLAIMS: readonly Claim[] = [...RAZOR_CLAIMS, ...CONVERGENCE_CLAIMS, STALLS_TARGET];
