import type { Claim } from '../claim.js';

export const CLAIMS: readonly Claim[] = [];
