import type { DebugLine, Vec3 } from '@ghostline/core';
import { debugColors, type LineSource, type MountedLines } from '@ghostline/core/adapter';
import { demand } from '@ghostline/core/internal/check';
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Color,
  LineBasicMaterial,
  LineSegments,
  type Object3D,
  Vector4,
} from 'three';
import type { Ghosts } from './ghosts.js';

type Kind = DebugLine['kind'];

function viewHeightAt(camera: Camera, { x, y, z }: Vec3): number {
  const { w } = new Vector4(x, y, z).applyMatrix4(camera.matrixWorldInverse).applyMatrix4(camera.projectionMatrix);
  return Math.abs((2 * w) / camera.projectionMatrix.elements[5]);
}

/**
 * Draws what is known and predicted, in world space and on top of the scene. Call `update` after the ghosts' own.
 *
 * @example
 * const helper = new GhostsHelper(ghosts);
 * scene.add(helper);
 *
 * // Each frame
 * ghosts.update();
 * helper.update();
 */
export class GhostsHelper extends LineSegments<BufferGeometry, LineBasicMaterial> {
  override readonly type: string = 'GhostsHelper';
  /** Whose lines it draws. */
  readonly ghosts: Pick<Ghosts, 'debugLines'>;
  /** The kinds of line to draw. Default: all. */
  kinds: readonly Kind[] | undefined;
  /** The colour of each kind of line. Change them freely. */
  readonly colors: Record<Kind, Color> = debugColors((hex) => new Color(hex));

  constructor(ghosts: Pick<Ghosts, 'debugLines'>, kinds?: readonly Kind[]) {
    super(
      new BufferGeometry(),
      new LineBasicMaterial({ vertexColors: true, toneMapped: false, depthTest: false, transparent: true }),
    );
    this.ghosts = ghosts;
    this.kinds = kinds;
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
    this.matrixWorldAutoUpdate = false;
    this.update();
  }

  /** How `@ghostline/inspector` draws in a scene. A game does not call it. */
  static mount(_ghosts: unknown, lines: LineSource, scene: Object3D): MountedLines {
    demand(scene?.isObject3D === true, 'the option "scene" of inspect', 'the Scene to draw in', scene);
    let camera: Camera | undefined;
    const helper = new GhostsHelper({ debugLines: () => lines((point) => (camera ? viewHeightAt(camera, point) : 0)) });
    helper.onBeforeRender = (_renderer, _scene, current): void => {
      camera = current;
    };
    // The game's own rays must not hit it.
    helper.raycast = (): void => {};
    helper.material.fog = false;
    helper.renderOrder = Number.MAX_SAFE_INTEGER;
    scene.add(helper);
    return { update: () => helper.update(), dispose: () => helper.removeFromParent().dispose() };
  }

  /** Reads the lines afresh. Call it in each frame, after the ghosts' own `update`. */
  update(): void {
    const { geometry } = this;
    const lines = this.ghosts.debugLines(this.kinds);
    const count = lines.reduce((sum, { points }) => sum + 2 * Math.max(points.length - 1, 0), 0);
    if (count > (geometry.attributes.position?.count ?? -1)) {
      // A buffer cannot grow on the GPU: free the old ones, and leave room in the new.
      geometry.dispose();
      geometry.setAttribute('position', new BufferAttribute(new Float32Array(6 * count), 3));
      geometry.setAttribute('color', new BufferAttribute(new Float32Array(6 * count), 3));
    }
    const { position, color } = geometry.attributes;
    let vertex = 0;
    for (const { kind, points } of lines) {
      const { r, g, b } = this.colors[kind];
      for (let end = 1; end < 2 * points.length - 1; end++) {
        const { x, y, z } = points[end >> 1];
        position.setXYZ(vertex, x, y, z);
        color.setXYZ(vertex++, r, g, b);
      }
    }
    geometry.setDrawRange(0, count);
    geometry.boundingSphere = geometry.boundingBox = null;
    position.needsUpdate = color.needsUpdate = true;
  }

  override dispose(): void {
    // Older versions of three have none.
    super.dispose?.();
    this.geometry.dispose();
    this.material.dispose();
  }
}
