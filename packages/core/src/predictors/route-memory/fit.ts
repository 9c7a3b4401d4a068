/** The evidence is forgotten over this many seconds, so the fit follows a change of driver or of mood. */
const EVIDENCE_LIFE = 100;
const MISS_LIFE = 10;
/** However large a term is beside the misses, its prior counts for this many observations. */
const PRIOR_OBSERVATIONS = 4;
const SWEEPS = 3;

/**
 * Robust ridge regression, one observation at a time. The weights start at their priors, and leave them as far as
 * the evidence warrants. It works in multiples of its own mean miss, so it has no unit.
 */
export class Fit {
  readonly weights: Float32Array;
  private readonly products: Float32Array;
  private readonly moments: Float32Array;
  private miss = 0;
  private observations = 0;
  private seconds = 0;

  constructor(
    private readonly priors: readonly number[],
    /** Tells the standard deviation of each prior, which can change. */
    private readonly source: { readonly doubts: readonly number[] },
  ) {
    this.weights = Float32Array.from(priors);
    this.products = new Float32Array(priors.length ** 2);
    this.moments = new Float32Array(priors.length);
  }

  /**
   * Learns that the terms at `terms[at…]` should have summed to `target`, where the forecast missed by `miss`.
   * `independence` is the share of that observation which the ones before it did not already tell.
   */
  learn(
    terms: Float32Array,
    at: number,
    target: number,
    miss: number,
    seconds: number,
    independence: number,
    floor: number,
  ): void {
    const { weights, products, moments, priors } = this;
    const { doubts } = this.source;
    const count = weights.length;
    this.seconds = Math.min(this.seconds + seconds, MISS_LIFE);
    this.miss += ((Math.abs(miss) - this.miss) * seconds) / this.seconds;
    const usual = Math.max(this.miss, floor);
    // Weighing by 1 / |miss| minimises the mean distance, so that one crash does not spoil the fit.
    const weight = independence / (usual * Math.max(Math.abs(miss), usual / 2));
    if (!(weight < Infinity)) return;
    const keep = Math.max(0, 1 - seconds / EVIDENCE_LIFE);
    this.observations = this.observations * keep + independence;
    for (let i = 0; i < count; i++) {
      const term = terms[at + i] * weight;
      moments[i] = moments[i] * keep + term * target;
      for (let j = 0; j < count; j++) products[i * count + j] = products[i * count + j] * keep + term * terms[at + j];
    }
    // A few Gauss-Seidel sweeps keep up, as the system changes little from one observation to the next.
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (let i = 0; i < count; i++) {
        const stiffness = 1 / doubts[i] ** 2 + (PRIOR_OBSERVATIONS * products[i * count + i]) / this.observations;
        let pull = moments[i] + stiffness * (priors[i] - weights[i]);
        for (let j = 0; j < count; j++) pull -= products[i * count + j] * weights[j];
        weights[i] += pull / (products[i * count + i] + stiffness);
      }
    }
    if (!Number.isFinite(weights[count - 1])) this.forget(0);
  }

  /** Keeps only a share of the evidence. */
  forget(share: number): void {
    for (const table of [this.products, this.moments]) {
      for (let i = 0; i < table.length; i++) table[i] = table[i] * share || 0;
    }
    if (share === 0) this.weights.set(this.priors);
  }
}
