import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { HALF_AXLE, HALF_WHEELBASE } from '@ghostline/race-kit/art';
import { createUnlit } from '../meshes.js';

const MOST_MARKS = 600;
/** Metres that a car covers between marks, and beyond which it has jumped rather than driven. */
const [SHORTEST_MARK, LONGEST_MARK] = [0.7, 8];
const REAR_WHEELS = [-HALF_AXLE, HALF_AXLE].map((x) => new Vector3(x, 0, -HALF_WHEELBASE));

/** Tyre marks, as thin instances. The newest take the place of the oldest. */
export class SkidMarks {
  private readonly mesh: Mesh;
  /** Where each car's rear wheels last marked the ground. */
  private readonly lastMarks = new WeakMap<TransformNode, Vector3[]>();
  private made = 0;

  constructor(scene: Scene) {
    const rubber = createUnlit('rubber', scene);
    rubber.emissiveColor = Color3.Black();
    rubber.alpha = 0.28;
    this.mesh = CreateGround('skid marks', { width: 0.3, height: 1 }, scene);
    this.mesh.material = rubber;
    this.mesh.alphaIndex = 0;
    this.mesh.alwaysSelectAsActiveMesh = this.mesh.doNotSyncBoundingInfo = true;
    this.wipe();
  }

  /** Call it in each frame, for each car. */
  follow(car: TransformNode, isMarking: boolean): void {
    const lastMarks = this.lastMarks.get(car) ?? REAR_WHEELS.map(() => Vector3.Zero());
    this.lastMarks.set(car, lastMarks);
    const world = car.computeWorldMatrix(true);
    for (const [side, from] of lastMarks.entries()) {
      const to = Vector3.TransformCoordinates(REAR_WHEELS[side], world);
      const length = Vector3.Distance(from, to);
      if (length < SHORTEST_MARK) continue;
      lastMarks[side] = to;
      if (!isMarking || length > LONGEST_MARK) continue;
      const turn = Quaternion.FromEulerAngles(0, Math.atan2(to.x - from.x, to.z - from.z), 0);
      const mark = Matrix.Compose(new Vector3(1, 1, length), turn, Vector3.Center(from, to));
      this.mesh.thinInstanceSetMatrixAt(this.made++ % MOST_MARKS, mark);
    }
  }

  wipe(): void {
    this.mesh.thinInstanceSetBuffer('matrix', new Float32Array(16 * MOST_MARKS), 16, false);
  }
}
