import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, OctahedronGeometry, type Scene, Vector3 } from 'three';

export interface Sparks {
  /** `speed` is in m/s. */
  emit(at: Vector3, colour: string, count: number, speed: number): void;
  update(seconds: number): void;
}

/** Beyond this many, the oldest are used again. */
const MOST_SPARKS = 512;
const LIFE_SECONDS = 0.6;

export function createSparks(scene: Scene): Sparks {
  const mesh = new InstancedMesh(new OctahedronGeometry(0.25), new MeshBasicMaterial(), MOST_SPARKS);
  const sparks = Array.from({ length: MOST_SPARKS }, () => ({
    position: new Vector3(),
    velocity: new Vector3(),
    life: 0,
  }));
  const [matrix, tint] = [new Matrix4(), new Color()];
  mesh.frustumCulled = false;
  mesh.setColorAt(0, tint);
  scene.add(mesh);
  let next = 0;

  return {
    emit(at, colour, count, speed): void {
      tint.set(colour);
      for (let i = 0; i < count; i++, next = (next + 1) % MOST_SPARKS) {
        sparks[next].position.copy(at);
        sparks[next].velocity.randomDirection().multiplyScalar(speed * (0.4 + 0.6 * Math.random()));
        sparks[next].life = 1;
        mesh.setColorAt(next, tint);
      }
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    },
    update(seconds): void {
      for (const [i, spark] of sparks.entries()) {
        spark.life = Math.max(spark.life - seconds / LIFE_SECONDS, 0);
        if (spark.life > 0) spark.position.addScaledVector(spark.velocity, seconds);
        mesh.setMatrixAt(i, matrix.makeScale(spark.life, spark.life, spark.life).setPosition(spark.position));
      }
      mesh.instanceMatrix.needsUpdate = true;
    },
  };
}
