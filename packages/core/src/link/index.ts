// A seeded network simulator. A link is one direction of a connection: `link.ts` queues its messages, and models
// bandwidth and TCP's resends. `path.ts` draws each message's delay, loss, reordering and duplication from `random.ts`,
// and `trace.ts` adds the delays of a recorded network. `settings.ts` checks the settings, and `presets.ts` has typical
// ones.
export type { Delivery, Link, LinkStats } from './link.js';
export { createLink } from './link.js';
export type { LinkPresetName } from './presets.js';
export { LINK_PRESETS } from './presets.js';
export { createRandom } from './random.js';
export type { LinkOptions, LinkSettings } from './settings.js';
export type { LinkTrace } from './trace.js';
