import type { DebugLine } from '@ghostline/core';
import { debugColors } from '@ghostline/core/adapter';
import { GameObjects, type Scene } from 'phaser';
import type { InterpolatedGhostsPlugin } from './interpolated-plugin.js';
import type { GhostsPlugin } from './plugin.js';

type Kind = DebugLine['kind'];

/**
 * Draws what is known and predicted, on top of the Scene, which updates it while it is visible.
 *
 * @example
 * const helper = new GhostsHelper(this.ghosts);
 * helper.setVisible(location.search.includes('debug'));
 */
export class GhostsHelper<
  Ghosts extends GhostsPlugin | InterpolatedGhostsPlugin = GhostsPlugin,
> extends GameObjects.Graphics {
  /** Whose lines it draws. */
  readonly ghosts: Ghosts;
  /** The kinds of line to draw. Default: all. */
  kinds: readonly Kind[] | undefined;
  /** The colour of each kind of line, as 0xRRGGBB. Change them freely. */
  readonly colors: Record<Kind, number> = debugColors((hex) => hex);

  constructor(ghosts: Ghosts, kinds?: readonly Kind[]) {
    // The plugin's `scene` is protected in Phaser's types.
    super((ghosts as unknown as { scene: Scene }).scene);
    this.ghosts = ghosts;
    this.kinds = kinds;
    this.scene.add.existing(this.setDepth(Number.MAX_VALUE));
  }

  /** Draws the lines afresh. The Scene calls it in each step. */
  preUpdate(): void {
    if (!this.visible) return;
    const width = 1.5 / this.scene.cameras.main.zoom;
    this.clear();
    for (const { kind, points } of this.ghosts.debugLines(this.kinds)) {
      if (points.length < 2) continue;
      this.lineStyle(width, this.colors[kind]).beginPath().moveTo(points[0].x, points[0].y);
      for (const { x, y } of points.slice(1)) this.lineTo(x, y);
      this.strokePath();
    }
  }
}
