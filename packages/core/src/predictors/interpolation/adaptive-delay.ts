import { clamp, uptake } from '../../math/scalar.js';

/** A long wait is forgotten with this time constant. */
const MEMORY_MS = 2000;
/** No delay worth having would hide a lag spike, so the peak stays within this many ms and jitters of the latest wait. */
const MOST_SLACK_MS = 100;
const MOST_SLACK_JITTERS = 4;
/** The cushion on a perfectly steady link. */
const LEAST_CUSHION_MS = 8;

/**
 * Learns how far back to draw. A wait is the age that one snapshot has reached when the next arrives, so a delay that
 * covers it never runs dry. The delay is the peak of the recent waits, plus a cushion that grows with their jitter.
 */
export class AdaptiveDelay {
  peak = 0;
  /** How far the waits have lately been under the peak. */
  #jitter = 0;
  #count = 0;

  get cushion(): number {
    return LEAST_CUSHION_MS + this.#jitter;
  }

  /** Takes a wait, `elapsed` ms after the last. */
  observe(wait: number, elapsed: number): void {
    const share = uptake(elapsed, MEMORY_MS);
    const most = MOST_SLACK_MS + MOST_SLACK_JITTERS * this.#jitter;
    // The first wait is only a guess, so the second replaces it.
    const slack = ++this.#count > 2 ? clamp((this.peak - wait) * (1 - share), 0, most) : 0;
    this.peak = wait + slack;
    this.#jitter += (slack - this.#jitter) * share;
  }
}
