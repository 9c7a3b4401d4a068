// Casts rays at a level's triangles. Babylon's picking will not do: it misses a mesh that has no material unless
// StandardMaterial is imported, skips thin instances by default, and gives a stretched one a wrong normal.
import { Ray } from '@babylonjs/core/Culling/ray.core.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Vec3 } from '@ghostline/core';
import { worldMatrixOf } from './spaces.js';

/** Babylon's default widens each triangle by a thousandth, which raises a lip at each seam of a large floor. */
const EDGE_TOLERANCE = 1e-7;

/** A mesh, or one of its thin instances. */
interface Part {
  geometry: Geometry;
  /** From the scene's space into the geometry's. */
  inverse: Matrix;
}

export class LevelRays {
  /** The first `count` are in use. */
  private readonly parts: Part[] = [];
  private count = 0;
  private signOfX = 1;
  private readonly ray = new Ray(Vector3.Zero(), Vector3.Zero(), 0, EDGE_TOLERANCE);
  private readonly localRay = Ray.Zero();
  private readonly matrix = new Matrix();
  private readonly corners = [new Vector3(), new Vector3(), new Vector3()];
  private readonly normal = new Vector3();

  /** Notes where the meshes stand now. `signOfX` is −1 if the rays and the scene differ in handedness. */
  gather(roots: readonly Node[], signOfX: number): void {
    this.count = 0;
    this.signOfX = signOfX;
    for (const root of roots) {
      this.addMesh(root as Mesh);
      for (const node of root.getDescendants()) this.addMesh(node as Mesh);
    }
    this.parts.length = this.count;
  }

  readonly cast = (origin: Vec3, direction: Vec3, far: number, normal: Vec3): number => {
    const { ray, signOfX } = this;
    ray.origin.set(signOfX * origin.x, origin.y, origin.z);
    ray.direction.set(signOfX * direction.x, direction.y, direction.z);
    ray.length = far;
    let isHit = false;
    for (const part of this.parts) isHit = this.shorten(part) || isHit;
    normal.x = signOfX * this.normal.x;
    normal.y = this.normal.y;
    normal.z = this.normal.z;
    return isHit ? ray.length : Infinity;
  };

  private addMesh(mesh: Mesh): void {
    const { geometry } = mesh;
    // Only lines have a threshold.
    if (!geometry?.extend || 'intersectionThreshold' in mesh || mesh.isDisposed() || !mesh.isEnabled()) return;
    const world = worldMatrixOf(mesh);
    const matrixData = mesh.hasThinInstances && mesh._thinInstanceDataStorage?.matrixData;
    if (!matrixData) {
      this.addPart(geometry, world);
      return;
    }
    for (let i = 0; i < mesh.thinInstanceCount; i++) {
      Matrix.FromArrayToRef(matrixData, 16 * i, this.matrix).multiplyToRef(world, this.matrix);
      this.addPart(geometry, this.matrix);
    }
  }

  private addPart(geometry: Geometry, world: Matrix): void {
    if (world.determinant() === 0) return;
    this.parts[this.count] ??= { geometry, inverse: new Matrix() };
    const part = this.parts[this.count++];
    part.geometry = geometry;
    world.invertToRef(part.inverse);
  }

  /** Ends the ray at the part's nearest triangle, and notes its normal. Returns whether there was one. */
  private shorten({ geometry, inverse }: Part): boolean {
    const { ray, localRay, normal } = this;
    const [a, b, c] = this.corners;
    Ray.TransformToRef(ray, inverse, localRay);
    Vector3.ClampToRef(localRay.origin, geometry.extend.minimum, geometry.extend.maximum, a);
    const positions = Vector3.Distance(a, localRay.origin) <= localRay.length && geometry.getVerticesData('position');
    if (!positions) return false;
    const indices = geometry.getTotalIndices() > 0 ? geometry.getIndices() : null;
    const stretch = localRay.length / ray.length;
    let isHit = false;
    for (let i = 0; i + 2 < (indices?.length ?? positions.length / 3); i += 3) {
      for (let k = 0; k < 3; k++) this.corners[k].fromArray(positions, 3 * (indices?.[i + k] ?? i + k));
      const hit = localRay.intersectsTriangle(a, b, c);
      if (!hit || !(hit.distance >= 0)) continue;
      isHit = true;
      localRay.length = hit.distance;
      Vector3.CrossToRef(b.subtractInPlace(a), c.subtractInPlace(a), normal);
    }
    if (!isHit) return false;
    ray.length = Math.min(ray.length, localRay.length / stretch || 0);
    Vector3.TransformNormalToRef(normal, inverse.transposeToRef(this.matrix), normal);
    return true;
  }
}
