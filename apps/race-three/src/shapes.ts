import { bendOntoSections, type Part, SUN } from '@ghostline/race-kit/art';
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CanvasTexture,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  Mesh,
  type Object3D,
  OctahedronGeometry,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Gives a shape flat faces of one colour, in a form that `merge` can join to any other. */
export function paint(shape: BufferGeometry, colour: ColorRepresentation): BufferGeometry {
  const geometry = shape.index ? shape.toNonIndexed() : shape;
  const { r, g, b } = new Color(colour);
  const colours = new BufferAttribute(new Float32Array(geometry.attributes.position.count * 3), 3);
  for (let i = 0; i < colours.count; i++) colours.setXYZ(i, r, g, b);
  geometry.deleteAttribute('uv').setAttribute('color', colours).computeVertexNormals();
  return geometry;
}

/** Joins painted shapes, so that they cost one draw call. */
export const merge = (shapes: BufferGeometry[]): BufferGeometry => mergeGeometries(shapes);

function shapeOf(part: Part): BufferGeometry {
  if (part.shape === 'box') return new BoxGeometry(...part.size);
  if (part.shape === 'ball') return new (part.faces === 8 ? OctahedronGeometry : IcosahedronGeometry)(part.radius);
  if (part.shape === 'cylinder') {
    const cylinder = new CylinderGeometry(part.top, part.bottom, part.height, part.sides, 1, part.open);
    return part.onSide ? cylinder.rotateZ(Math.PI / 2) : cylinder;
  }
  const steps = part.sections.length - 1;
  const loft = new BoxGeometry(2, 2, steps, 1, 1, steps);
  bendOntoSections(loft.attributes.position.array, part.sections);
  return loft;
}

/** One geometry of all a model's parts. */
export const build = (parts: readonly Part[]): BufferGeometry =>
  merge(parts.map((part) => paint(shapeOf(part).translate(...part.at), part.colour)));

/** Works the sunlight into the colours of something that never moves, so that it needs no lighting per pixel. */
export function bakeLight(geometry: BufferGeometry): BufferGeometry {
  const { normal, color } = geometry.attributes;
  const facing = new Vector3();
  for (let i = 0; i < color.count; i++) {
    facing.fromBufferAttribute(normal, i);
    const light = 0.5 + 0.12 * facing.y + 0.55 * Math.max(0, facing.dot(SUN));
    color.setXYZ(i, color.getX(i) * light, color.getY(i) * light, color.getZ(i) * light);
  }
  return geometry.deleteAttribute('normal');
}

export function toTexture(canvas: HTMLCanvasElement): CanvasTexture<HTMLCanvasElement> {
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** Takes an object out of the scene, and frees all that it and its children hold on the GPU. */
export function discard(object: Object3D): void {
  object.removeFromParent();
  object.traverse((part) => {
    if (part instanceof Mesh) part.geometry.dispose();
    if (part instanceof InstancedMesh) part.dispose();
    const { material } = part as Partial<Mesh>;
    if (!material || Array.isArray(material)) return;
    if ('map' in material && material.map instanceof CanvasTexture) material.map.dispose();
    material.dispose();
  });
}
