import type * as Phaser from 'phaser';
import { ROWS, TILE } from './level.js';

/** The tiles' places in the texture 'tiles'. */
export const [GRASS, EARTH, PLANK] = [0, 1, 2];

function tileAt(column: number, row: number): number {
  if (ROWS[row][column] !== '#') return ROWS[row][column] === '-' ? PLANK : -1;
  return ROWS[row - 1]?.[column] === ' ' ? GRASS : EARTH;
}

export function createLayer(scene: Phaser.Scene): Phaser.Tilemaps.TilemapLayer {
  const data = ROWS.map((tiles, row) => [...tiles].map((_, column) => tileAt(column, row)));
  const map = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
  const layer = map.createLayer(0, map.addTilesetImage('tiles') ?? []) as Phaser.Tilemaps.TilemapLayer;
  layer.setCollision([GRASS, EARTH]);
  layer.forEachTile((tile) => tile.index === PLANK && tile.setCollision(false, false, true, false));
  return layer;
}
