import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Prop } from '@ghostline/race-kit';
import { propParts } from '@ghostline/race-kit/art';
import { createMatte, createModel } from '../meshes.js';

/** How many looks each kind of prop comes in. */
const LOOKS = 16;

/** The trees, tyre walls and grandstands: one mesh for each look, with a thin instance for each prop that has it. */
export function createScenery(props: readonly Prop[], scene: Scene): Mesh[] {
  const looks = new Map<string, Prop[]>();
  for (const prop of props) {
    const name = `${prop.kind} ${Math.floor(prop.variant * LOOKS)}`;
    looks.set(name, [...(looks.get(name) ?? []), prop]);
  }
  const material = createMatte('scenery', scene);
  return [...looks].map(([name, alike]) => {
    const mesh = createModel(name, propParts(alike[0]), material);
    const matrices = new Float32Array(16 * alike.length);
    for (const [i, { x, z, heading, radius }] of alike.entries()) {
      const scaling = Vector3.One().scaleInPlace(radius / alike[0].radius);
      const turn = Quaternion.FromEulerAngles(0, heading, 0);
      Matrix.Compose(scaling, turn, new Vector3(x, 0, z)).copyToArray(matrices, 16 * i);
    }
    mesh.thinInstanceSetBuffer('matrix', matrices);
    return mesh;
  });
}
