import type { Key } from './key.js';

/** Whom one player has dealt with lately, and who was near at the last full scan. */
export class Recency {
  interactedAt = Number.NEGATIVE_INFINITY;
  scannedAt = Number.NEGATIVE_INFINITY;
  /** Reused from scan to scan, so only the first `#neighbourCount` hold. */
  readonly #neighbours: Key[] = [];
  #neighbourCount = 0;
  /** The latest comes first. */
  #partners: readonly Key[] = [];

  constructor(private readonly mostPartners: number) {}

  interact(partner: Key, now: number): void {
    this.interactedAt = now;
    if (this.#partners[0] === partner) return;
    this.#partners = [partner, ...this.#partners.filter((id) => id !== partner)].slice(0, this.mostPartners);
  }

  get latestPartner(): Key | undefined {
    return this.#partners[0];
  }

  scan(near: readonly { id: Key }[], now: number): void {
    this.scannedAt = now;
    for (const [i, { id }] of near.entries()) this.#neighbours[i] = id;
    this.#neighbourCount = near.length;
  }

  /** Whom to look at between full scans. */
  shortlist(): Key[] {
    return [...new Set([...this.#partners, ...this.#neighbours.slice(0, this.#neighbourCount)])];
  }
}
