import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { DebugLine } from '@ghostline/core';
import { debugColors } from '@ghostline/core/adapter';
import type { Ghosts } from './ghosts.js';

type Kind = DebugLine['kind'];

/**
 * Draws what is known and predicted, on top of the scene, which updates it while it is enabled.
 *
 * @example
 * const helper = new GhostsHelper(ghosts);
 * helper.setEnabled(location.search.includes('debug'));
 */
export class GhostsHelper extends LinesMesh {
  /** The colour of each kind of line. Change them freely. */
  readonly colors: Record<Kind, Color3> = debugColors((hex) => Color3.FromInts(hex >> 16, (hex >> 8) & 255, hex & 255));

  constructor(
    /** Whose lines it draws. */
    readonly ghosts: Pick<Ghosts, 'debugLines' | 'scene' | 'sceneMatrix'>,
    /** The kinds of line to draw. Default: all. */
    public kinds?: readonly Kind[],
  ) {
    super('GhostsHelper', ghosts.scene, null, null, false, true);
    this.isUnIndexed = this.alwaysSelectAsActiveMesh = true;
    this.isPickable = this.applyFog = false;
    this.renderingGroupId = 3;
    const observer = ghosts.scene.onBeforeRenderObservable.add(() => this.isEnabled() && this.redraw());
    this.onDisposeObservable.add(() => observer.remove(true));
  }

  private redraw(): void {
    const positions: number[] = [];
    const colors: number[] = [];
    for (const { kind, points } of this.ghosts.debugLines(this.kinds)) {
      const { r, g, b } = this.colors[kind];
      for (let end = 1; end < 2 * points.length - 1; end++) {
        const { x, y, z } = points[end >> 1];
        positions.push(x, y, z);
        colors.push(r, g, b, 1);
      }
    }
    this.scaling.x = this.ghosts.sceneMatrix.m[0];
    this.isVisible = positions.length > 0;
    if (this.isVisible) this.setVerticesData('position', positions).setVerticesData('color', colors);
  }
}
