export type { Delivery, Link, LinkStats } from './link.js';
export { createLink } from './link.js';
export type { LinkPresetName } from './presets.js';
export { LINK_PRESETS } from './presets.js';
export type { LinkOptions, LinkSettings } from './settings.js';
export type { LinkTrace } from './trace.js';
