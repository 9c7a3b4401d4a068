import type { Quat, Vec3 } from '@ghostline/core';
import type { Game } from '@ghostline/example-rapier';
import type { Recording } from './recording.js';

export interface Placement {
  position: Vec3;
  rotation: Quat;
}

/** What one frame shows. */
export type Picture = Record<'player' | 'rival' | 'ball', Placement>;

/** A library at one setting. It plays a recording on the game that it is given, and returns each frame's picture. */
export type Client = (recording: Recording, game: Game) => Picture[];

/** In metres: a kick-off is drawn as a jump. Both libraries get it, and the example has the same. */
export const SNAP_DISTANCE = 20;
