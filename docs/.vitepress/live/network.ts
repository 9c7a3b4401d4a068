export interface Network {
  /** One way, in ms. */
  latency: number;
  /** The most by which a packet is quicker or slower than that, in ms. */
  jitter: number;
  /** In percent. */
  loss: number;
  /** Snapshots a second. */
  rate: number;
  transport: 'udp' | 'tcp';
}

export const PERFECT: Network = { latency: 0, jitter: 0, loss: 0, rate: 10, transport: 'udp' };
