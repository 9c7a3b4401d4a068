import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { DynamicTexture } from '@babylonjs/core/Materials/Textures/dynamicTexture.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBoxVertexData, CreateSegmentedBoxVertexData } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinderVertexData } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreatePolyhedronVertexData } from '@babylonjs/core/Meshes/Builders/polyhedronBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { bendOntoSections, type Part } from '@ghostline/race-kit/art';

/** Babylon's numbers for the polyhedra with so many faces, and their radii at a size of 1. */
const POLYHEDRA = { 8: { type: 1, radius: Math.SQRT2 }, 20: { type: 3, radius: 1.176 } };

function shapeOf(part: Part): VertexData {
  if (part.shape === 'box') {
    const [width, height, depth] = part.size;
    return CreateBoxVertexData({ width, height, depth });
  }
  if (part.shape === 'ball') {
    const { type, radius } = POLYHEDRA[part.faces];
    return CreatePolyhedronVertexData({ type, size: part.radius / radius });
  }
  if (part.shape === 'cylinder') {
    const cylinder = CreateCylinderVertexData({
      diameterTop: 2 * part.top,
      diameterBottom: 2 * part.bottom,
      height: part.height,
      tessellation: part.sides,
      cap: part.open ? Mesh.NO_CAP : Mesh.CAP_ALL,
    });
    return part.onSide ? cylinder.transform(Matrix.RotationZ(Math.PI / 2)) : cylinder;
  }
  const steps = part.sections.length - 1;
  const loft = CreateSegmentedBoxVertexData({ size: 2, depth: steps, depthSegments: steps });
  bendOntoSections(loft.positions ?? [], part.sections);
  return loft;
}

/** Makes a mesh of separate triangles, with flat faces and one `#rrggbb` colour for each vertex. */
export function createTriangles(name: string, positions: number[], colours: string[], scene: Scene): Mesh {
  const data = new VertexData();
  data.positions = positions;
  data.indices = colours.map((_, i) => i);
  data.colors = colours.flatMap((colour) => Color4.FromHexString(colour).asArray());
  data.normals = [];
  VertexData.ComputeNormals(positions, data.indices, data.normals);
  const mesh = new Mesh(name, scene);
  data.applyToMesh(mesh);
  return mesh;
}

/** One mesh of all a model's parts, so that it costs one draw call. */
export function createModel(name: string, parts: readonly Part[], material: StandardMaterial): Mesh {
  const corners: number[] = [];
  const colours: string[] = [];
  for (const part of parts) {
    const { positions, indices } = shapeOf(part).transform(Matrix.Translation(...part.at));
    for (const index of indices ?? []) {
      corners.push(...(positions ?? []).slice(3 * index, 3 * index + 3));
      colours.push(part.colour);
    }
  }
  const mesh = createTriangles(name, corners, colours, material.getScene());
  mesh.material = material;
  return mesh;
}

export function createMatte(name: string, scene: Scene): StandardMaterial {
  const material = new StandardMaterial(name, scene);
  material.specularColor = Color3.Black();
  return material;
}

/** A material that shows the colours of its vertices, or of a picture, whatever the light. */
export function createUnlit(name: string, scene: Scene, picture?: HTMLCanvasElement): StandardMaterial {
  const material = new StandardMaterial(name, scene);
  material.disableLighting = true;
  material.emissiveColor = Color3.White();
  if (picture) {
    const texture = new DynamicTexture(name, picture, scene, true);
    texture.update();
    texture.hasAlpha = material.useAlphaFromDiffuseTexture = true;
    material.diffuseTexture = texture;
  }
  return material;
}
