import { GhostsPlugin } from '@ghostline/phaser';
import { Game, Scale } from 'phaser';
import { io } from 'socket.io-client';
import { Village } from './village.js';
import { HEIGHT, WIDTH } from './world.js';

// Long polling would deliver positions in bunches. The Scene connects once it is listening.
const socket = io({ path: '/game/socket.io', transports: ['websocket'], autoConnect: false });

new Game({
  scale: { parent: 'game', width: WIDTH, height: HEIGHT, mode: Scale.FIT, autoCenter: Scale.CENTER_BOTH },
  scene: new Village(socket),
  plugins: { scene: [{ key: 'GhostsPlugin', plugin: GhostsPlugin, mapping: 'ghosts' }] },
});
