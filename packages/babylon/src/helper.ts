import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { DebugLine, Vec3 } from '@ghostline/core';
import { debugColors, type LineSource, type MountedLines } from '@ghostline/core/adapter';
import { demand } from '@ghostline/core/internal/check';
import type { Ghosts } from './ghosts.js';

type Kind = DebugLine['kind'];
type InScene = Pick<Ghosts, 'scene' | 'sceneMatrix'>;

/** Tells how tall the camera's view now is at any point in the snapshots' space. */
function viewHeights({ scene: { activeCamera }, sceneMatrix }: InScene): (point: Vec3) => number {
  if (!activeCamera) return () => 0;
  const projection = activeCamera.getProjectionMatrix();
  const { m } = sceneMatrix.multiply(activeCamera.getViewMatrix()).multiply(projection);
  return ({ x, y, z }) => Math.abs((2 * (x * m[3] + y * m[7] + z * m[11] + m[15])) / projection.m[5]);
}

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
    this.onDisposeObservable.add(() => ghosts.scene.onBeforeRenderObservable.remove(observer));
  }

  /** How `@ghostline/inspector` draws in a scene. A game does not call it. */
  static mount(ghosts: InScene, lines: LineSource): MountedLines {
    demand(!!ghosts.sceneMatrix, "what Babylon's helper inspects", 'made by @ghostline/babylon', ghosts);
    return new GhostsHelper({
      scene: ghosts.scene,
      get sceneMatrix(): Ghosts['sceneMatrix'] {
        return ghosts.sceneMatrix;
      },
      debugLines: () => lines(viewHeights(ghosts)),
    });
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
