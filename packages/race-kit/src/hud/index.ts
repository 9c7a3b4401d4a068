export type { Hud } from './hud.js';
export { mountHud } from './hud.js';
export type { HudOptions, HudSwitches, ScreenPoint, ToScreen } from './options.js';
