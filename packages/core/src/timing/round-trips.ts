/** Pings count for this many ms, so a lasting change shows in about half of it. */
const WINDOW = 5000;
const FEWEST_PINGS = 5;
const MOST_PINGS = 64;
/** Replies that arrive this much closer together than their pings left were released by one lag spike. */
const BURST_RATIO = 0.05;

interface Ping {
  readonly sentAt: number;
  readonly receivedAt: number;
}

/** The lower of the two middle values, when their number is even: delays err upwards. */
const median = (values: number[]): number => values.sort((a, b) => a - b)[(values.length - 1) >> 1];

/** The typical length and spread of recent round trips. */
export class RoundTrips {
  typical = 0;
  spread = 0;
  readonly #pings: Ping[] = [];

  add(sentAt: number, receivedAt: number): void {
    const pings = this.#pings;
    const last = pings.at(-1);
    // A burst counts once, or one lag spike would outvote every good ping in the window.
    if (last && receivedAt - last.receivedAt < (sentAt - last.sentAt) * BURST_RATIO) pings.pop();
    pings.push({ sentAt, receivedAt });
    while (pings.length > MOST_PINGS || (pings.length > FEWEST_PINGS && receivedAt - pings[0].receivedAt > WINDOW)) {
      pings.shift();
    }
    const lengths = pings.map((ping) => ping.receivedAt - ping.sentAt);
    this.typical = median(lengths);
    this.spread = median(lengths.map((length) => Math.abs(length - this.typical)));
  }

  has(sentAt: number): boolean {
    return this.#pings.some((ping) => ping.sentAt === sentAt);
  }
}
