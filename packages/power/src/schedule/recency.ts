/** Whom one player has dealt with lately, and who was near at the last full scan. */
export class Recency {
  interactedAt = Number.NEGATIVE_INFINITY;
  scannedAt = Number.NEGATIVE_INFINITY;
  neighbours: readonly string[] = [];
  /** The latest comes first. */
  #partners: readonly string[] = [];

  constructor(private readonly mostPartners: number) {}

  interact(partner: string, now: number): void {
    this.interactedAt = now;
    if (this.#partners[0] === partner) return;
    this.#partners = [partner, ...this.#partners.filter((id) => id !== partner)].slice(0, this.mostPartners);
  }

  /** Whom to look at between full scans. */
  shortlist(): string[] {
    return [...new Set([...this.#partners, ...this.neighbours])];
  }
}
