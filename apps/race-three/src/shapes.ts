import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CanvasTexture,
  Color,
  type ColorRepresentation,
  InstancedMesh,
  Mesh,
  type Object3D,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

type Triple = [x: number, y: number, z: number];

/** The direction towards the sun. */
export const SUN = new Vector3(0.5, 0.75, 0.43).normalize();

/** Gives a shape flat faces of one colour, in a form that `merge` can join to any other. */
export function paint(shape: BufferGeometry, colour: ColorRepresentation): BufferGeometry {
  const geometry = shape.index ? shape.toNonIndexed() : shape;
  const { r, g, b } = new Color(colour);
  const colours = new BufferAttribute(new Float32Array(geometry.attributes.position.count * 3), 3);
  for (let i = 0; i < colours.count; i++) colours.setXYZ(i, r, g, b);
  geometry.deleteAttribute('uv').setAttribute('color', colours).computeVertexNormals();
  return geometry;
}

export const box = (size: Triple, centre: Triple, colour: ColorRepresentation): BufferGeometry =>
  paint(new BoxGeometry(...size).translate(...centre), colour);

/** Joins painted shapes, so that they cost one draw call. */
export const merge = (shapes: BufferGeometry[]): BufferGeometry => mergeGeometries(shapes);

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

export function drawTexture(
  width: number,
  height: number,
  draw: (pen: CanvasRenderingContext2D) => void,
): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d');
  if (pen) draw(pen);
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
