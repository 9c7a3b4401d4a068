export type { Hud, HudOptions, HudSwitches } from './hud.js';
export { mountHud } from './hud.js';
