import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { drawNameTag } from '@ghostline/race-kit/art';
import { createUnlit } from '../meshes.js';

/** The tag's height, as a share of its distance from the camera. */
const SIZE = 0.042;

/** A label over a node, which faces the camera and stays the same size on screen. */
export class NameTag {
  private readonly plane: Mesh;

  constructor(text: string, colour: string, parent: TransformNode) {
    const scene = parent.getScene();
    const picture = drawNameTag(text, colour);
    this.plane = CreatePlane('name tag', { width: picture.width / picture.height, height: 1 }, scene);
    this.plane.material = createUnlit('name tag', scene, picture);
    this.plane.material.disableDepthWrite = true;
    this.plane.billboardMode = Mesh.BILLBOARDMODE_ALL;
    this.plane.applyFog = false;
    this.plane.parent = parent;
  }

  show(opacity: number, distance: number): void {
    this.plane.visibility = opacity;
    this.plane.scaling.setAll(SIZE * distance);
    this.plane.position.y = 1.8 + (SIZE * distance) / 2;
  }
}
