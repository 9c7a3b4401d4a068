export { type GameServer, gameServer } from './plugin.js';
export { type SlowLink, slowLink } from './slow-link.js';
