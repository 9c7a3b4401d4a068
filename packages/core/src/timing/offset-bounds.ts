/** How fast two clocks may drift apart, in ms per ms. What old pings proved loosens at this rate. */
const FASTEST_DRIFT = 0.0015;
/** A ping may miss the bounds by this many ms and still count: some servers stamp replies with their last tick. */
const TOLERANCE = 50;

/**
 * What pings prove about the offset (server time less local time), as of the local time `at`. A reply is stamped
 * after its ping left and before it came back, so each ping bounds the offset on both sides. The quickest way out
 * and the quickest way back need not belong to one ping, and a slow ping changes nothing.
 */
export interface OffsetBounds {
  readonly low: number;
  readonly high: number;
  readonly at: number;
}

/** Both proofs together, or undefined if they cannot both be true. In a slight conflict, the newer wins. */
export function narrow(older: OffsetBounds, newer: OffsetBounds): OffsetBounds | undefined {
  const slack = (newer.at - older.at) * FASTEST_DRIFT;
  const low = older.low - slack;
  const high = older.high + slack;
  if (newer.low > high + TOLERANCE || newer.high < low - TOLERANCE) return undefined;
  return {
    low: Math.min(Math.max(low, newer.low), newer.high),
    high: Math.max(Math.min(high, newer.high), newer.low),
    at: newer.at,
  };
}
