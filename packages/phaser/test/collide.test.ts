// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { loadVersions } from './game.js';

const near = (values) => values.map((value) => expect.closeTo(value, 5));

/** The end of a step. */
function step(collide, [x, y], [dx, dy]) {
  const to = { x: x + dx, y: y + dy, z: 0 };
  collide({ x, y, z: 0 }, to, { x: dx, y: dy, z: 0 }, 'a');
  return [to.x, to.y];
}

/** Tiles are 16 by 8 px. '#' is solid, '-' is one-way, and '*' is scenery. */
function createLayer(scene, rows) {
  const data = rows.map((row) => [...row].map((tile) => '#-*'.indexOf(tile)));
  const layer = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 8 }).createLayer(0, []).setCollision(0);
  layer.forEachTile((tile) => tile.index === 1 && tile.setCollision(false, false, true, false));
  return layer;
}

describe.each(await loadVersions())('Phaser $version', ({ Phaser, createWorld, collideWithTilemap }) => {
  async function setUp(rows, options = { size: 4 }, sceneConfig = {}) {
    const world = await createWorld({}, sceneConfig);
    const layer = createLayer(world.scene, rows);
    return { ...world, layer, collide: collideWithTilemap(layer, options) };
  }

  it('lands on a one-way tile, and passes it from below and from the side', async () => {
    const { collide } = await setUp(['   ', ' - ', '   ']);
    expect(step(collide, [24, 0], [0, 20])).toEqual(near([24, 6]));
    expect(step(collide, [24, 20], [0, -20])).toEqual([24, 0]);
    expect(step(collide, [8, 12], [32, 0])).toEqual([40, 12]);
    // A jump that fell short.
    expect(step(collide, [24, 9], [0, 10])).toEqual([24, 19]);
  });

  it('passes scenery, and meets a ceiling', async () => {
    const { collide } = await setUp(['#', '*', ' ']);
    expect(step(collide, [8, 20], [0, -20])).toEqual(near([8, 10]));
  });

  it('stands on a ledge by the edge of its box, and drops through a gap of its own width', async () => {
    const { collide } = await setUp(['   ', '# #'], { size: [16, 4] });
    expect(step(collide, [23, 6], [0, 5])).toEqual(near([23, 6]));
    expect(step(collide, [24, 6], [0, 5])).toEqual([24, 11]);
  });

  it('is not caught by the side of a floor that it is slightly in', async () => {
    const { collide } = await setUp(['  ', ' #']);
    expect(step(collide, [14.4, 6.1], [5, 1])).toEqual(near([19.4, 6.1]));
  });

  it('stops where an Arcade body does, on a layer that is moved and scaled', async () => {
    const config = { physics: { arcade: { gravity: { x: 300, y: 900 } } } };
    const { scene, layer, collide, frame } = await setUp(['  #', '  #', '###'], { size: [10, 20] }, config);
    layer.setPosition(100, -30).setScale(2, 3);
    const zone = scene.physics.add.existing(scene.add.zone(120, -20, 10, 20));
    scene.physics.add.collider(zone, layer);
    frame(90);
    expect([zone.x, zone.y]).toEqual(near([159, 8]));
    expect(step(collide, [120, -20], [300, 900])).toEqual(near([159, 8]));
  });

  it('takes several layers, sees their tiles change, and outlives them', async () => {
    const { scene, layer } = await setUp(['  # ']);
    const collide = collideWithTilemap([createLayer(scene, ['   #']), layer], { size: 4 });
    expect(step(collide, [4, 4], [100, 0])).toEqual(near([30, 4]));
    layer.removeTileAt(2, 0);
    expect(step(collide, [4, 4], [100, 0])).toEqual(near([46, 4]));
    layer.destroy();
    expect(step(collide, [4, 4], [100, 0])).toEqual(near([46, 4]));
  });

  it('refuses an isometric layer', async () => {
    const { layer } = await setUp(['#']);
    layer.layer.orientation = Phaser.Tilemaps.Orientation.ISOMETRIC;
    expect(() => collideWithTilemap(layer, { size: 4 })).toThrow(/orientation .* must be orthogonal/);
  });
});
