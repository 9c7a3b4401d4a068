export type { Hud } from './hud.js';
export { mountHud } from './hud.js';
export type { HudOptions, HudSwitches } from './options.js';
