import { type Dressing, dressTrack, type Track } from '@ghostline/race-kit';
import { GameObjects, type Geom, type Scene, type Textures } from 'phaser';
import { DEPTH } from '../depths.js';
import { PIXELS_PER_METRE } from '../units.js';
import { paintGrass, paintRoad } from './road.js';
import { paintScenery } from './scenery.js';

/** The side of a tile, in metres. */
const TILE = 32;
/** Texture pixels by which tiles overlap, so that no seam shows between them. */
const BLEED = 2;

/**
 * The grass, road and scenery. A whole track is too large for one texture, so it is painted in tiles as they come into
 * view, on the textures of those that have left it.
 */
export class Ground extends GameObjects.Container {
  private readonly dressing: Dressing;
  private readonly shown = new Map<string, GameObjects.Image>();
  private readonly spare: GameObjects.Image[] = [];
  /** Texture pixels to a metre. */
  private detail = 0;

  constructor(
    scene: Scene,
    private readonly track: Track,
  ) {
    super(scene);
    this.dressing = dressTrack(track);
    scene.add.existing(this.setDepth(DEPTH.ground));
  }

  /** Makes sure that there is ground all over the view. */
  cover(view: Geom.Rectangle, zoom: number): void {
    const needed = Math.min(zoom, 1.5) * PIXELS_PER_METRE;
    // With slack, so that the camera's own zooming repaints nothing.
    if (needed > this.detail * 1.5 || needed < this.detail / 1.9) {
      this.discardTiles();
      this.detail = Math.ceil(needed);
    }
    const tileAt = (pixels: number): number => Math.floor(pixels / (TILE * PIXELS_PER_METRE));
    const wanted = new Map<string, [number, number]>();
    for (let column = tileAt(view.left); column <= tileAt(view.right); column++) {
      for (let row = tileAt(view.top); row <= tileAt(view.bottom); row++) wanted.set(`${column},${row}`, [column, row]);
    }
    for (const [place, tile] of this.shown) {
      if (wanted.delete(place)) continue;
      this.shown.delete(place);
      this.spare.push(tile.setVisible(false));
    }
    for (const [place, [column, row]] of wanted) this.shown.set(place, this.paintTile(column * TILE, row * TILE));
  }

  override preDestroy(): void {
    this.discardTiles();
    super.preDestroy();
  }

  private addTile(): GameObjects.Image {
    const [key, size] = [`ground ${this.length}`, TILE * this.detail + 2 * BLEED];
    this.scene.textures.createCanvas(key, size, size);
    const tile = new GameObjects.Image(this.scene, 0, 0, key).setScale(PIXELS_PER_METRE / this.detail);
    this.add(tile);
    return tile;
  }

  private paintTile(x: number, z: number): GameObjects.Image {
    const tile = this.spare.pop() ?? this.addTile();
    const texture = tile.texture as Textures.CanvasTexture;
    const { context: pen } = texture;
    const middle = { x: x + TILE / 2, z: z + TILE / 2 };
    pen.setTransform(this.detail, 0, 0, this.detail, BLEED - x * this.detail, BLEED - z * this.detail);
    paintGrass(pen, middle, TILE / 2 + 1);
    paintRoad(pen, this.track, this.dressing, middle, TILE / 2);
    paintScenery(pen, this.dressing.props, middle, TILE / 2);
    texture.refresh();
    return tile.setPosition(middle.x * PIXELS_PER_METRE, middle.z * PIXELS_PER_METRE).setVisible(true);
  }

  private discardTiles(): void {
    const textures = this.getAll<GameObjects.Image>().map(({ texture }) => texture);
    this.removeAll(true);
    for (const texture of textures) texture.manager?.remove(texture);
    this.shown.clear();
    this.spare.length = 0;
  }
}
