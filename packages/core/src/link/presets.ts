import type { LinkSettings } from './settings.js';

/** A key of `LINK_PRESETS`. */
export type LinkPresetName = 'lan' | 'wifi' | '4g' | '3g' | 'gprs' | 'satellite';

type Preset = Readonly<Pick<LinkSettings, 'latency' | 'jitter' | 'loss' | 'burstLength' | 'bandwidth'>>;

/** One direction of some familiar links. The numbers are our own idea of what is typical, not measurements. */
export const LINK_PRESETS: Readonly<Record<LinkPresetName, Preset>> = {
  lan: { latency: 1, jitter: 0, loss: 0, burstLength: 1, bandwidth: 1e9 },
  wifi: { latency: 15, jitter: 8, loss: 0.002, burstLength: 2, bandwidth: 50e6 },
  '4g': { latency: 35, jitter: 15, loss: 0.005, burstLength: 2, bandwidth: 10e6 },
  '3g': { latency: 125, jitter: 50, loss: 0.01, burstLength: 3, bandwidth: 1e6 },
  gprs: { latency: 500, jitter: 200, loss: 0.02, burstLength: 3, bandwidth: 40e3 },
  satellite: { latency: 310, jitter: 20, loss: 0.005, burstLength: 3, bandwidth: 5e6 },
};
