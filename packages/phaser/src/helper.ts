import type { DebugLine } from '@ghostline/core';
import { debugColors, type LineSource, type MountedLines } from '@ghostline/core/adapter';
import { demand } from '@ghostline/core/internal/check';
import { GameObjects, Plugins, type Scene } from 'phaser';
import type { InterpolatedGhostsPlugin } from './interpolated-plugin.js';
import type { GhostsPlugin } from './plugin.js';

type Kind = DebugLine['kind'];

/** The plugin's `scene` is protected in Phaser's types. */
const sceneOf = (ghosts: object): Scene => (ghosts as { scene: Scene }).scene;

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
    super(sceneOf(ghosts));
    this.ghosts = ghosts;
    this.kinds = kinds;
    this.scene.add.existing(this.setDepth(Number.MAX_VALUE));
  }

  /** How `@ghostline/inspector` draws in a Scene. A game does not call it. */
  static mount(ghosts: object, lines: LineSource): MountedLines {
    demand(ghosts instanceof Plugins.ScenePlugin, "what Phaser's helper inspects", "a Scene's ghosts plugin", ghosts);
    const scene = sceneOf(ghosts);
    const viewHeight = (): number => scene.cameras.main.displayHeight;
    const source = { scene, debugLines: () => lines(viewHeight) } as unknown as GhostsPlugin;
    let helper: GhostsHelper | undefined;
    return {
      update(): void {
        // A Scene that restarts has destroyed the last one.
        if (!helper?.scene) helper = new GhostsHelper(source);
      },
      dispose: (): void => helper?.destroy(),
    };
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
