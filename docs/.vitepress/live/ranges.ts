/** The limits of a slider. */
export interface Range {
  label: string;
  min: number;
  max: number;
  step: number;
  unit: string;
}

export const NETWORK_RANGES = {
  latency: { label: 'Latency', min: 0, max: 3000, step: 10, unit: 'ms' },
  jitter: { label: 'Jitter', min: 0, max: 500, step: 5, unit: 'ms' },
  loss: { label: 'Loss', min: 0, max: 60, step: 1, unit: '%' },
  rate: { label: 'Snapshots', min: 1, max: 60, step: 1, unit: 'a second' },
} satisfies Record<string, Range>;
