import { type Bodies, createGame } from '@ghostline/example-rapier';
import type { Client, Picture } from './client.js';
import type { Recording } from './recording.js';

/**
 * Plays one library at several settings of its smoothing. Smoothing never reaches the physics, so Rapier runs for the
 * first setting only, and the others are given the bodies that it saved.
 */
export function sweep(recording: Recording, [first, ...others]: readonly Client[]): Picture[][] {
  const game = createGame();
  const saved: Bodies[] = [];
  const pictures = [first(recording, { ...game, save: () => saved[saved.push(game.save()) - 1] })];
  game.free();
  for (const client of others) {
    let next = 0;
    pictures.push(client(recording, { save: () => saved[next++], restore() {}, step() {}, free() {} }));
    if (next !== saved.length) throw new Error('A setting in the sweep changed what was simulated.');
  }
  return pictures;
}
