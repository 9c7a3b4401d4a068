import { HALF_AXLE, HALF_WHEELBASE } from '@ghostline/race-kit/art';
import {
  type BufferGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  type Material,
  MeshBasicMaterial,
  Object3D,
  PlaneGeometry,
  Vector3,
} from 'three';

const MOST_MARKS = 600;
const MOST_PUFFS = 40;
/** Metres that a car covers between marks, and beyond which it has jumped rather than driven. */
const [SHORTEST_MARK, LONGEST_MARK] = [0.7, 8];
const PUFF_SECONDS = 0.55;

const stamp = new Object3D();
const wheelAt = new Vector3();

function pool(geometry: BufferGeometry, material: Material, size: number): InstancedMesh {
  const mesh = new InstancedMesh(geometry, material, size);
  mesh.frustumCulled = false;
  mesh.count = 0;
  return mesh;
}

function place(mesh: InstancedMesh, index: number): void {
  stamp.updateMatrix();
  mesh.setMatrixAt(index, stamp.matrix);
  mesh.count = Math.max(mesh.count, index + 1);
  mesh.instanceMatrix.needsUpdate = true;
}

/** Skid marks and dust. The newest take the place of the oldest. */
export class Trails extends Object3D {
  private readonly marks = pool(
    new PlaneGeometry(0.3, 1).rotateX(-Math.PI / 2).translate(0, 0, 0.5),
    new MeshBasicMaterial({ color: 'black', transparent: true, opacity: 0.28, depthWrite: false }),
    MOST_MARKS,
  );
  private readonly dust = pool(
    new IcosahedronGeometry(1),
    new MeshBasicMaterial({ color: '#d6c79a', transparent: true, opacity: 0.35, depthWrite: false }),
    MOST_PUFFS,
  );
  private readonly puffs = Array.from({ length: MOST_PUFFS }, () => ({ from: new Vector3(), age: PUFF_SECONDS }));
  /** Where each car's rear wheels last marked the ground. */
  private readonly lastMarks = new WeakMap<Object3D, Vector3[]>();
  private marksMade = 0;
  private puffsMade = 0;

  constructor() {
    super();
    this.marks.renderOrder = -1;
    this.add(this.marks, this.dust);
  }

  /** Call it in each frame, for each car. */
  follow(car: Object3D, isSliding: boolean, isOnGrass: boolean): void {
    const lastMarks = this.lastMarks.get(car) ?? [new Vector3(), new Vector3()];
    this.lastMarks.set(car, lastMarks);
    for (const [side, last] of lastMarks.entries()) {
      wheelAt
        .set(side ? HALF_AXLE : -HALF_AXLE, 0, -HALF_WHEELBASE)
        .applyQuaternion(car.quaternion)
        .add(car.position);
      const length = wheelAt.distanceTo(last);
      if (length < SHORTEST_MARK) continue;
      if (length < LONGEST_MARK && (isSliding || isOnGrass)) {
        stamp.position.copy(last);
        stamp.lookAt(wheelAt);
        stamp.scale.set(1, 1, length);
        place(this.marks, this.marksMade++ % MOST_MARKS);
        if (isOnGrass) {
          const puff = this.puffs[this.puffsMade++ % MOST_PUFFS];
          puff.from.copy(wheelAt);
          puff.age = 0;
        }
      }
      last.copy(wheelAt);
    }
  }

  update(seconds: number): void {
    this.dust.count = 0;
    for (const [i, puff] of this.puffs.entries()) {
      puff.age += seconds;
      const life = puff.age / PUFF_SECONDS;
      if (life >= 1) continue;
      stamp.position.copy(puff.from).setY(0.2 + life * (0.5 + (i % 3) * 0.3));
      stamp.rotation.set(i, i + life, 0);
      stamp.scale.setScalar(0.55 * Math.sin(Math.PI * Math.sqrt(life)));
      place(this.dust, this.dust.count);
    }
  }

  wipe(): void {
    this.marks.count = this.marksMade = 0;
  }
}
