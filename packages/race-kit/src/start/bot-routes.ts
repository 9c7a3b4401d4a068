import type { SavedRoutes } from '@ghostline/core';
import { BOT_KINDS } from '../bots/kinds.js';
import { SNAPSHOT_TICKS } from '../protocol/limits.js';
import { TICK_MS } from '../sim/ticks.js';
import type { Track } from '../track/track.js';
import { driveFromGrid, inMetres, type ToWorld } from './drive.js';

/** Metres into the second lap, so that a car that crosses the line at speed has a route too. */
const OVERLAP = 200;

/**
 * A lap from the grid by each kind of bot, driven on the spot, so that the predictor knows a track before its first
 * race. Your own game would ship laps that it had saved.
 *
 * @example
 * remotes.routes.load(botRoutes(getTrack('orchard')));
 */
export function botRoutes(track: Track, toWorld: ToWorld = inMetres): SavedRoutes {
  const trails = BOT_KINDS.map((kind, slot) =>
    driveFromGrid(track, kind, slot, ({ distance }) => distance > track.course.length + OVERLAP).flatMap(
      (racer, tick) => {
        if (tick % SNAPSHOT_TICKS !== 0) return [];
        const [position, velocity] = [toWorld(racer), toWorld({ x: racer.vx, z: racer.vz })];
        return [[tick * TICK_MS, position.x, position.y, position.z, velocity.x, velocity.y, velocity.z]];
      },
    ),
  );
  return { format: 'ghostline-routes', version: 1, trails };
}
