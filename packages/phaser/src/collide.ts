import type { Collide, CollideOptions } from '@ghostline/core/adapter';
import { demand } from '@ghostline/core/internal/check';
import { createCollide, type Grid, gridSweep } from '@ghostline/core/internal/collide';
import { Math as PhaserMath, Tilemaps } from 'phaser';

/** What a `TilemapLayer` and Phaser 4's `TilemapGPULayer` share. */
export type TileLayer = Pick<Tilemaps.TilemapLayer, 'scene' | 'layer' | 'getTileAt' | 'tileToWorldXY'>;

function gridOf(layer: TileLayer): Grid {
  const name = 'the layer of collideWithTilemap';
  demand(
    !!layer?.layer?.data && !!layer.scene,
    name,
    'a tilemap layer that is not destroyed, or an array of them',
    layer,
  );
  const { orientation } = layer.layer;
  demand(orientation === Tilemaps.Orientation.ORTHOGONAL, `the orientation of ${name}`, 'orthogonal', orientation);
  const [origin, tileSize, count] = [new PhaserMath.Vector2(), new PhaserMath.Vector2(), { x: 0, y: 0 }];
  return {
    origin,
    tileSize,
    count,
    locate(): boolean {
      // The options of `start` outlive a restart of the Scene, which destroys its layers.
      if (!layer.scene) return false;
      layer.tileToWorldXY(0, 0, origin);
      layer.tileToWorldXY(1, 1, tileSize).subtract(origin);
      count.x = layer.layer.width;
      count.y = layer.layer.height;
      return tileSize.x > 0 && tileSize.y > 0;
    },
    // As in Arcade Physics: the side must collide, and must not be covered by a neighbour.
    blocks(column: number, row: number, axis: 'x' | 'y', sign: number): boolean {
      const tile = layer.getTileAt(column, row);
      if (!tile) return false;
      if (axis === 'x') return sign > 0 ? tile.collideLeft && tile.faceLeft : tile.collideRight && tile.faceRight;
      return sign > 0 ? tile.collideUp && tile.faceTop : tile.collideDown && tile.faceBottom;
    },
  };
}

/**
 * Makes the option `collide` from the colliding tiles of one or more orthogonal layers, one-way tiles included. The
 * body is a box, as in Arcade Physics. The layers may move, and their tiles may change.
 *
 * @example
 * layer.setCollisionByProperty({ collides: true });
 * this.ghosts.configure({ collide: collideWithTilemap(layer, { size: [20, 28] }) });
 */
export function collideWithTilemap(layers: TileLayer | readonly TileLayer[], options: CollideOptions): Collide {
  return createCollide('collideWithTilemap', 2, gridSweep([layers].flat().map(gridOf)), options);
}
