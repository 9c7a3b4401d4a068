import type { CarInfo, TruePose } from '@ghostline/race-kit';
import { carOpacity, GHOST_PARTS } from '@ghostline/race-kit/art';
import { type BufferGeometry, Mesh, MeshLambertMaterial, type Vector3 } from 'three';
import { build } from '../shapes.js';

const GHOST_OPACITY = 0.35;

/** A see-through car: where a rival truly is, or the player's own twin. */
export class Ghost extends Mesh<BufferGeometry, MeshLambertMaterial> {
  constructor({ id, colour }: CarInfo) {
    super(
      // A little larger than the car, so that it shows as a shell when the two agree.
      build(GHOST_PARTS).scale(1.12, 1.1, 1.06),
      new MeshLambertMaterial({ color: colour, vertexColors: true, emissive: '#66768a', transparent: true }),
    );
    this.name = `ghost ${id}`;
  }

  show(pose: TruePose | undefined, eye: Vector3): void {
    this.material.opacity = pose ? carOpacity(eye.distanceTo(pose.position)) * GHOST_OPACITY : 0;
    this.visible = this.material.opacity > 0;
    if (!pose) return;
    this.position.copy(pose.position);
    this.rotation.y = pose.heading;
  }
}
