import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { CarInfo, TruePose } from '@ghostline/race-kit';
import { carOpacity, GHOST_PARTS } from '@ghostline/race-kit/art';
import { createMatte, createModel } from '../meshes.js';

const GHOST_OPACITY = 0.35;

/** A see-through car: where a rival truly is, or the player's own twin. */
export class Ghost {
  readonly mesh: Mesh;

  constructor({ id, colour }: CarInfo, scene: Scene) {
    const glass = createMatte('glass', scene);
    glass.diffuseColor = Color3.FromHexString(colour);
    glass.emissiveColor = new Color3(0.3, 0.35, 0.42);
    this.mesh = createModel(`ghost ${id}`, GHOST_PARTS, glass);
    // A little larger than the car, so that it shows as a shell when the two agree.
    this.mesh.scaling.set(1.12, 1.1, 1.06);
  }

  show(pose: TruePose | undefined, eye: Vector3): void {
    const { mesh } = this;
    mesh.setEnabled(pose !== undefined);
    if (!pose) return;
    mesh.position.set(pose.position.x, pose.position.y, pose.position.z);
    mesh.rotation.y = pose.heading;
    mesh.visibility = carOpacity(Vector3.Distance(mesh.position, eye)) * GHOST_OPACITY;
  }
}
