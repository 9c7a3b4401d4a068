import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { CreateDisc } from '@babylonjs/core/Meshes/Builders/discBuilder.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type Dressing, dressTrack, type Placement, type Track } from '@ghostline/race-kit';
import { drawBanner, gantryParts, lampColours, paintGround } from '@ghostline/race-kit/art';
import { createMatte, createModel, createTriangles, createUnlit } from '../meshes.js';
import { createScenery } from './scenery.js';

function createGround(track: Track, dressing: Dressing, scene: Scene): Mesh {
  const { positions, colours } = paintGround(track, dressing);
  const ground = createTriangles('ground', positions, colours, scene);
  const material = createUnlit('ground', scene);
  material.emissiveColor = new Color3(1, 0.96, 0.92);
  material.backFaceCulling = false;
  // Without depth, layers in one plane never flicker through each other.
  material.disableDepthWrite = true;
  ground.material = material;
  return ground;
}

/** The arch over the start line, with a lamp for each material. */
function createGantry({ x, z, heading }: Placement, span: number, lamps: StandardMaterial[], scene: Scene): Mesh {
  const gantry = createModel('gantry', gantryParts(span), createMatte('gantry', scene));
  gantry.position.set(x, 0, z);
  gantry.rotation.y = heading;
  const cloth = createUnlit('banner', scene, drawBanner());
  for (const side of [-1, 1]) {
    const banner = CreatePlane('banner', { width: span - 0.8, height: 1.8 }, scene);
    banner.position.set(0, 7.9, side * 0.35);
    banner.rotation.y = side > 0 ? Math.PI : 0;
    // In a right-handed scene, the front of a plane shows its picture mirrored.
    banner.scaling.x = -1;
    banner.material = cloth;
    banner.parent = gantry;
  }
  for (const [i, material] of lamps.entries()) {
    const lamp = CreateDisc('lamp', { radius: 0.45, tessellation: 14 }, scene);
    lamp.position.set((1 - i) * 1.3, 6.2, -0.35);
    lamp.material = material;
    lamp.parent = gantry;
  }
  return gantry;
}

/** Everything that belongs to one track. */
export class Circuit extends TransformNode {
  private readonly lamps: StandardMaterial[];

  constructor(track: Track, scene: Scene) {
    super(track.name, scene);
    const dressing = dressTrack(track);
    this.lamps = lampColours(0).map(() => createUnlit('lamp', scene));
    for (const mesh of [
      createGround(track, dressing, scene),
      createGantry(dressing.startLine, track.width + 6, this.lamps, scene),
      ...createScenery(dressing.props, scene),
    ]) {
      mesh.parent = this;
      mesh.freezeWorldMatrix();
    }
  }

  showStart(msToStart: number): void {
    for (const [i, colour] of lampColours(msToStart).entries()) this.lamps[i].emissiveColor.fromHexString(colour);
  }
}
